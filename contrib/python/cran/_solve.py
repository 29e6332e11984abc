# SPDX-License-Identifier: MIT
"""Controllers on arrays, without packets."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _core
from ._controller import Controller

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Answer:
    """What `solve` found. For a batch, each array has the batch's axes first."""

    beams: NDArray[np.complex128]
    """(ports, UEs)"""
    omega: NDArray[np.float64]
    """(ports,) the power of each port's quantisation noise"""
    rates: NDArray[np.float64]
    """(UEs,) in bit/s/Hz"""
    _solution: _core.Solution

    @property
    def covariance(self) -> NDArray[np.complex128]:
        """(ports, ports) of the quantisation noise"""
        return self._solution.covariance.reshape(*self.omega.shape, -1)


def solve(
    controller: str | Controller,
    h: ArrayLike,
    snrDb: ArrayLike = 20,
    capacity: ArrayLike = 10,
    weight: ArrayLike = 1,
    antennas: int = 1,
    powerLimit: str = "antenna",
) -> Answer:
    """Solves each problem on its own, and checks that the answer is feasible.

    controller: a name like "wmmse" or "unrolled[Weights=my.safetensors]", or your own.
    h: complex (..., ports, UEs), over the root of the noise; UE k receives h[:, k]^H x.
    snrDb: an AP's power over the noise, in dB; one value, or one for each AP.
    capacity: an AP's fronthaul in bit/symbol, or inf; likewise.
    weight: what a UE's rate counts for; one value, or one for each UE.
    antennas: of each AP. They are consecutive ports, and split its power and capacity equally.
    powerLimit: "antenna", or "ap" to let an AP's antennas share its power freely.
    """
    import numpy as np

    if not isinstance(controller, (str, Controller)):
        raise TypeError(f"the controller must be a name or a cran.Controller, not {controller!r}")
    if max(np.ndim(values) for values in (snrDb, capacity, weight)) > 1:
        raise _core.Error(
            "snrDb, capacity and weight have one axis at most: all problems share them"
        )
    h = np.asarray(h, complex)
    snrs_db, capacities, weights = (
        np.asarray(values, float).ravel().tolist() for values in (snrDb, capacity, weight)
    )
    problem, solution = _core.solve(
        controller,
        h.reshape(-1, *h.shape[-2:]) if h.ndim > 3 and h.size > 0 else h,
        snrs_db,
        capacities,
        weights,
        antennas,
        powerLimit,
    )
    return Answer(
        solution.beams.reshape(h.shape),
        solution.omega.reshape(h.shape[:-1]),
        _core.rates(problem, solution).reshape(*h.shape[:-2], -1),
        solution,
    )
