# SPDX-License-Identifier: MIT
"""A controller that learns from each slot's outcome how much to trust stale CSI."""

import numpy as np

import cran

LOADINGS = 10.0 ** np.arange(-2, 4)


class Bandit(cran.Controller):
    """Zero forcing, whose regularisation is the one that has lately given the most rate."""

    def prepare(self, ports: int, ues: int) -> None:
        self.random = np.random.default_rng(self.seed)
        self.reward = np.zeros(len(LOADINGS))
        self.chosen: dict[float, int] = {}  # by the time of each slot that is under way

    def solve_batch(self, problem: cran.Problem) -> cran.Solution:
        explore = self.random.random() < 0.1
        arm = int(self.random.integers(len(LOADINGS)) if explore else self.reward.argmax())
        self.chosen[problem.time_seconds] = arm
        h = problem.channel
        loading = np.diag(LOADINGS[arm] / problem.power)
        v = np.linalg.solve(h @ h.conj().swapaxes(1, 2) + loading, h)
        return cran.scale_to_limits(problem, v / np.linalg.norm(v, axis=1, keepdims=True))

    def hear_outcome(self, outcome: cran.Outcome) -> None:
        arm = self.chosen.pop(outcome.time_seconds)
        self.reward[arm] += 0.05 * (np.log2(1 + outcome.sinr).sum() - self.reward[arm])


if __name__ == "__main__":
    runs = cran.compare(["rzf", Bandit()], snrDb=40, speed=[0, 8], csiDelay="4ms", duration="1s")
    print(runs.groupby(["speed_mps", "controller"]).sum_rate.mean())
