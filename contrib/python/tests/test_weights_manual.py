# SPDX-License-Identifier: MIT
"""The networks as the manual's page on weights describes them, against the controllers."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import cran

Array = NDArray[Any]
WEIGHTS = Path(__file__).parents[3] / "model/learning/weights"
POWER, SQNR = 100, 2**6 - 1


def run(file: str, prefix: str, x: Array) -> Array:
    data = (WEIGHTS / f"{file}.safetensors").read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(data[8:start])
    for layer in range(layers := int(header["__metadata__"]["layers"])):
        weight, bias = (
            np.frombuffer(data[start:][slice(*entry["data_offsets"])], "<f4").reshape(
                entry["shape"]
            )
            for entry in (header[f"{prefix}.{layer}.{part}"] for part in ("weight", "bias"))
        )
        x = x @ weight + bias[0]
        x = np.maximum(x, 0.1 * x) if layer + 1 < layers else x
    return x


def recover(h: Array, p: Array, lam: Array, mu: Array) -> Array:
    u = np.linalg.solve((h * lam) @ h.conj().T + np.diag(mu + abs(h) ** 2 @ lam / SQNR), h)
    return u / np.linalg.norm(u, axis=0) * np.sqrt(p)


def hear(h: Array, v: Array) -> tuple[Array, Array, Array, Array]:
    heard = abs(h.conj().T @ v) ** 2
    cross = heard - np.diag(heard.diagonal())
    q = (abs(v) ** 2).sum(1) @ abs(h) ** 2 / SQNR
    return heard.diagonal(), 1 + cross.sum(1) + q, q, cross


def couple(h: Array) -> Array:
    unit = h / np.linalg.norm(h, axis=0)
    return abs(unit.conj().T @ unit) ** 2 * (1 - np.eye(h.shape[1]))


def learned(h: Array) -> Array:
    rows, columns = list(range(6)), list(range(6))
    for n in range(6):
        i, k = divmod(int(abs(h[np.ix_(rows[n:], columns[n:])]).argmax()), 6 - n)
        rows[n], rows[n + i] = rows[n + i], rows[n]
        columns[n], columns[n + k] = columns[n + k], columns[n]
    h = h[np.ix_(rows, columns)]
    g, kappa, v = abs(h) ** 2, couple(h), recover(h, *np.ones((3, 6)))
    s, noise, _, _ = hear(h, v)
    x = []
    for i in range(6):
        x += [*np.c_[10 * g[i] / g.sum(0) + 0.02, 8 * abs(v[i]) ** 2 + 0.1].ravel()]
        x += [
            ((g[i].sum() + 1e-3) / 10) ** 0.5,
            50 / SQNR + 0.02,
            (abs(v[i]) ** 2).sum() ** 2 + 1e-3,
        ]
    for k in range(6):
        x += [*(4 * (kappa[k, :k] + 0.03) / (1.03 - kappa[k, :k]))]
        x += [(g[:, k].sum() / 10 + 1e-4) ** 0.5, 1.01, s[k] / noise[k] / 3 + 0.01, noise[k] / 2]
    v = recover(h, *np.exp(run("learned", "dense", np.log(x) / 2).clip(-12, 12)).reshape(3, 6))
    return v[np.ix_(np.argsort(rows), np.argsort(columns))]


def unrolled(h: Array) -> Array:
    m, k = h.shape
    g, kappa = abs(h) ** 2, couple(h)
    rivals = kappa**2 / (0.2 + (kappa**2).sum(0))
    free = 1 - (kappa * (g.sum(0)[:, None] > g.sum(0))).max(0)
    ue, port = np.full((k, 2), np.log(m / k)), np.zeros((m, 1))
    for stage in range(7):
        p, lam, mu = np.exp(ue[:, 0]), np.exp(ue[:, 1]), np.exp(port[:, 0])
        v = recover(h, p, lam, mu)
        b = abs(v) ** 2
        v = v / np.sqrt(b.sum(1, keepdims=True).clip(1))
        if stage == 6:
            break
        s, noise, q, cross = hear(h, v)
        c = s / (noise * (s + noise))
        d = 50 / SQNR + 0.005
        of_ue = [p, lam, 0.2 * s + 1e-4, noise, q + 1, 5 * c + 1e-4, 10 * c @ cross + 0.01]
        of_ue += [c @ cross + mu @ b + 1e-4, 0.1 * g.sum(0) + 1e-4, 1.0001, d, free + 1e-4]
        of_port = [mu, (b.sum(1) + 0.02) ** 2, (b.sum(1).clip(0, 1) + 0.3) ** 4, g @ c + 1e-4]
        of_port += [0.1 * g.sum(1) + 1e-4, d, (m / k) ** 2]
        f, e = (0.4 * np.log(np.broadcast_arrays(*x)).T for x in (of_ue, of_port))
        x = np.c_[f, 0 * f + f.mean(0), b.T @ e / (b.sum(0)[:, None] + 1e-7), rivals.T @ f]
        y = np.c_[e, 0 * e + e.mean(0), b @ f / (b.sum(1)[:, None] + 1e-7)]
        ue = (ue + run("unrolled", f"stage{stage}.ue", x)).clip(-12, 6)
        port = (port + run("unrolled", f"stage{stage}.stream", y)).clip(-12, 6)
    return v


@pytest.mark.parametrize(("name", "aps"), [("learned", 6), ("unrolled", 6), ("unrolled", 4)])
def test_the_manual_gives_the_controllers_beams(name: str, aps: int) -> None:
    scale = (POWER / (1 + 1 / SQNR)) ** 0.5
    for h in cran.channels(5, aps=aps):
        v = {"learned": learned, "unrolled": unrolled}[name](scale * h)
        v *= scale / np.linalg.norm(v, axis=1).max()
        assert abs(v) == pytest.approx(abs(cran.solve(name, h, capacity=6).beams), abs=0.02)
