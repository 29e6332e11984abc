# SPDX-License-Identifier: MIT
"""The base class of controllers."""

from __future__ import annotations

from ._core import Outcome, Problem, Solution


class Controller:
    """Chooses the beams of one cluster. Override `solve` or `solve_batch`.

    Each cluster of each run has its own copy, in that run's process.
    """

    name: str = ""
    """What `cran.compare` calls it in the results; by default its class's name."""
    seed: int = 0
    """Set before `prepare`, from the run's random streams."""
    repeatable: bool = False
    """Whether an answer may be used again when its problem comes back, whatever the queues."""
    honours_mask: bool = True
    """Whether it can keep to `problem.serves`, as `scale_to_limits` does."""
    chooses_ues: bool = True
    """Whether it switches UEs off. If not, `pf` offers it no more than one for each port."""

    def prepare(self, ports: int, ues: int) -> int | None:
        """Called before the first problem. May return the most UEs that one problem may have."""
        return None

    def solve(self, problem: Problem) -> Solution:
        """Answers one sub-band's problem, whose `channel` is (ports, UEs)."""
        raise NotImplementedError(f"{type(self).__name__} has neither solve nor solve_batch")

    def solve_batch(self, problem: Problem) -> Solution:
        """If overridden, answers all of a slot at once: `channel` is (sub-bands, ports, UEs)."""
        raise NotImplementedError

    def hear_outcome(self, outcome: Outcome) -> None:
        """Called as each slot ends, in the order of the decisions; later ones may be under way."""
