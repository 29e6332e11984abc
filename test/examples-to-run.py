# SPDX-License-Identifier: MIT
"""The examples that ns-3's test.py runs: (command, run it, run it under valgrind)."""

# test.py reads this file as text, up to the first closing bracket, so the list has no annotation.
cpp_examples = [
    ("cran-first", "True", "True"),
    ("cran-own-controller --controllers=rzf,PhaseOnly --runs=1 --duration=20ms", "True", "False"),
    ("cran-compare --controllers=wmmse,unrolled,learned --runs=1 --duration=20ms", "True", "False"),
    ("cran-compare --traffic=tcp --ipv6 --runs=1 --warmUp=0s --duration=100ms", "True", "False"),
    ("cran-compare --channel=tr38901 --antennas=2 --speed=3 --duration=20ms", "True", "False"),
    ("cran-compare --fronthaul=ethernet --runs=1 --duration=10ms", "True", "False"),
    ("cran-own-scheduler --scheduler=Mlwdf --runs=1 --warmUp=0s --duration=20ms", "True", "False"),
    ("cran-study speed --runs=1 --warmUp=0s --duration=20ms", "True", "False"),
    ("cran-cell-free", "True", "False"),
    ("a2g-first", "True", "False"),
]
