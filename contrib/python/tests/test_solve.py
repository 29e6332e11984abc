# SPDX-License-Identifier: MIT
"""cran.solve, cran.channels and the views."""

import os
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import cran

H = cran.channels(6, aps=4, ues=3)


class Matched(cran.Controller):
    def solve(self, problem: cran.Problem) -> cran.Solution:
        return cran.scale_to_limits(problem, problem.channel)


@pytest.mark.parametrize("name", ["wmmse", "rzf", "unrolled", "multivariate"])
def test_an_answer_gives_its_rates_and_keeps_its_limits(name: str) -> None:
    h = H.reshape(2, 3, 4, 3)
    answer = cran.solve(name, h, snrDb=[10, 20, 20, 20], capacity=[2, 4, 4, np.inf])
    heard = abs(h.conj().swapaxes(-1, -2) @ answer.beams) ** 2
    own = heard.diagonal(axis1=-1, axis2=-2)
    noise = 1 + np.einsum("...ik,...ij,...jk->...k", h.conj(), answer.covariance, h).real
    assert answer.rates == pytest.approx(np.log2(1 + own / (noise + heard.sum(-1) - own)))
    power = (abs(answer.beams) ** 2).sum(-1) + answer.omega
    assert (power / [10, 100, 100, 100]).max(-1) == pytest.approx(1, rel=1e-3)


def test_any_layout_in_memory_gives_the_same() -> None:
    plain = cran.solve("rzf", H[1]).beams
    for same in (
        np.asfortranarray(H[1]),
        H[1, ::-1].copy()[::-1],
        H[1].tolist(),
        H[1].astype(">c16"),
    ):
        assert (cran.solve("rzf", same).beams == plain).all()
    assert cran.solve(Matched(), H).beams == pytest.approx(cran.solve("mrt", H).beams)


def test_views_that_are_kept_stay_and_cannot_be_written() -> None:
    kept = []

    class Keeper(Matched):
        def solve(self, problem: cran.Problem) -> cran.Solution:
            kept.append(problem.channel)
            assert not problem.channel.flags.writeable and problem.serves.all()
            return super().solve(problem)

    cran.solve(Keeper(), H)
    assert (np.array(kept) == H).all()


def test_feedback_makes_correlated_noise() -> None:
    class Feeding(cran.Controller):
        def solve(self, problem: cran.Problem) -> cran.Solution:
            return cran.scale_to_limits(problem, problem.channel, np.diag([-0.5], -1), [0, 1])

    plain, fed = (cran.solve(c, [[1], [1]], capacity=2) for c in (Matched(), Feeding()))
    assert fed.covariance[1, 0].real < 0 and fed.rates[0] > plain.rates[0]


def test_nonsense_is_refused() -> None:
    with pytest.raises(cran.Error, match="2 or 3 axes"):
        cran.solve("wmmse", [1, 2])
    with pytest.raises(cran.Error, match="snrDb has 2 values"):
        cran.solve("wmmse", H, snrDb=[1, 2])
    with pytest.raises(cran.Error, match="NaN"):
        cran.solve("wmmse", H * np.nan)
    with pytest.raises(cran.Error, match="unknown controller"):
        cran.solve("wmse", H)
    with pytest.raises(NotImplementedError):
        cran.solve(cran.Controller(), H)
    with pytest.raises(cran.Error, match="no effect"):
        cran.channels(1, capacity=3)
    with pytest.raises(cran.Error, match="no lists"):
        cran.channels(1, aps=[2, 3])


def test_channels_repeat_and_are_over_the_noise() -> None:
    assert (cran.channels(2, aps=4, ues=3) == H[:2]).all()
    assert not np.isin(cran.channels(6, aps=4, ues=3, RngRun=2), H).any()
    quiet, loud = (
        cran.channels(2, channel="tr38901", aps=2, antennas=2, subbands=3, noiseFigureDb=figure)
        for figure in (0, 20)
    )
    assert quiet.shape == (2, 3, 4, 6) and quiet == pytest.approx(10 * loud)


def test_values_for_each_problem_are_not_taken_for_each_ap() -> None:
    with pytest.raises(cran.Error, match="one axis"):
        cran.solve("mrt", np.ones((2, 2, 1)), snrDb=[[0], [10]])


@pytest.mark.parametrize("limit", ["antenna", "ap"])
def test_antennas_of_an_ap_share_its_power_and_capacity(limit: str, tmp_path: Path) -> None:
    h = cran.channels(1, aps=2, ues=3, antennas=4)
    options: dict[str, Any] = {"snrDb": 10, "capacity": 12, "antennas": 4, "powerLimit": limit}
    answer = cran.solve("wmmse", h, **options)
    loads = (abs(answer.beams[0]) ** 2).sum(1)
    powers = (loads + answer.omega[0]).reshape(2, 4)
    assert (powers.sum(1) if limit == "ap" else 4 * powers).max() == pytest.approx(10)
    assert loads == pytest.approx((2**3 - 1) * answer.omega[0])
    packets = cran.compare("wmmse[WarmStart=false]", channels=h, duration="5ms", **options)
    assert packets.sum_rate.item() == pytest.approx(answer.rates.sum())
    np.save(tmp_path / "h.npy", h)
    words = [f"--{name}={value}" for name, value in options.items()]
    program = os.environ["CRAN_BIN"] + "/cran-solve"
    subprocess.run(
        [program, "--channels=h.npy", "--summary=s.csv", *words], cwd=tmp_path, check=True
    )
    assert cran.load(tmp_path, "s").sum_rate.item() == pytest.approx(answer.rates.sum())
    assert not cran.solve("rzf", h, capacity=[0, 8], antennas=4).beams[0, :4].any()
    with pytest.raises(cran.Error, match="no whole APs of 3"):
        cran.solve("rzf", h, antennas=3)
