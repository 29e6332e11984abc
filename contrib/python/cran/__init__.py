# SPDX-License-Identifier: MIT
"""Cloud RAN in ns-3: your controllers in packets, and the built-in ones on arrays."""

from ._campaign import RunsFailed, channels, compare, load
from ._controller import Controller
from ._core import Error, Outcome, Problem, Solution, rates, scale_to_limits, with_quantisation
from ._solve import Answer, solve

__all__ = [
    "Answer",
    "Controller",
    "Error",
    "Outcome",
    "Problem",
    "RunsFailed",
    "Solution",
    "channels",
    "compare",
    "load",
    "rates",
    "scale_to_limits",
    "solve",
    "with_quantisation",
]
