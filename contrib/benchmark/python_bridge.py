# SPDX-License-Identifier: MIT
"""What Python adds to one 6 x 6 decision: a matched filter in Python against mrt."""

import time

import cran


class Matched(cran.Controller):
    def solve(self, problem: cran.Problem) -> cran.Solution:
        return cran.scale_to_limits(problem, problem.channel)


channels = cran.channels(2000)
best = {"mrt": 1e9, "Python": 1e9}
for _ in range(50):
    for name in best:
        start = time.perf_counter()
        cran.solve("mrt" if name == "mrt" else Matched(), channels)
        best[name] = min(best[name], (time.perf_counter() - start) * 1e6 / len(channels))
for name, micros in (*best.items(), ("added by the bridge", best["Python"] - best["mrt"])):
    print(f"{'A 6 x 6 decision through cran.solve: ' + name:<60}{micros:6.2f} us")
