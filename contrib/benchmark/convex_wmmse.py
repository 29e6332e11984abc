#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Times WMMSE as papers run it, with a convex solver in every iteration. Needs cvxpy.

usage: convex_wmmse.py [PROBLEMS]
Prints the mean time of one 6 x 6 one-ring problem over the paper's grid.
"""

import itertools
import sys
import time
from typing import TypeAlias

import cvxpy
import numpy
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[numpy.complex128]
SIZE = 6


def drop(random: numpy.random.Generator) -> Matrix:
    def turns(count: int) -> Matrix:
        return numpy.exp(2j * numpy.pi * random.random(count))

    aps = 100 * numpy.sqrt(random.random(SIZE)) * turns(SIZE)
    ues = 100 * numpy.sqrt(random.random(SIZE)) * turns(SIZE)
    channel = numpy.zeros((SIZE, SIZE), dtype=complex)
    for _ in range(2):
        metres = 5 + abs(numpy.subtract.outer(aps, ues + 5 * turns(SIZE)))
        gain = 0.5 / (1 + (metres / 30) ** 3)
        channel += numpy.sqrt(gain) * numpy.exp(-2j * numpy.pi * metres / 0.15) * turns(SIZE)
    return channel


def solve(channel: Matrix, beta: float) -> float:
    """Returns the sum rate. The channel is scaled so that each row of V lies in the unit ball."""
    # Rows 0 to M - 1 hold the real parts of V, and the others the imaginary parts.
    stacked = cvxpy.Variable((2 * SIZE, SIZE))
    receivers = cvxpy.Parameter((2 * SIZE, 2 * SIZE))
    wanted = cvxpy.Parameter((2 * SIZE, SIZE))
    noise_cost = cvxpy.Parameter(SIZE, nonneg=True)
    squares = cvxpy.sum(cvxpy.square(stacked), axis=1)
    loads = squares[:SIZE] + squares[SIZE:]
    mse = cvxpy.sum_squares(receivers @ stacked - wanted) + noise_cost @ loads
    step = cvxpy.Problem(cvxpy.Minimize(mse), [loads <= 1])

    distortion = abs(channel) ** 2 / beta
    beams = channel / numpy.linalg.norm(channel, axis=1).max()
    rate = 0.0
    while True:
        heard = channel.conj().T @ beams
        received = 1 + (abs(heard) ** 2).sum(axis=1) + (abs(beams) ** 2).sum(axis=1) @ distortion
        weight = received / (received - abs(heard.diagonal()) ** 2)
        before, rate = rate, float(numpy.log2(weight).sum())
        if rate <= before * (1 + 1e-6):
            return rate
        gain = numpy.sqrt(weight) * heard.diagonal() / received
        filtered = (channel * gain).conj().T
        receivers.value = numpy.block(
            [[filtered.real, -filtered.imag], [filtered.imag, filtered.real]]
        )
        wanted.value = numpy.vstack([numpy.diag(numpy.sqrt(weight)), numpy.zeros((SIZE, SIZE))])
        noise_cost.value = distortion @ abs(gain) ** 2
        step.solve(solver=cvxpy.CLARABEL)
        beams = stacked.value[:SIZE] + 1j * stacked.value[SIZE:]


def main() -> None:
    random = numpy.random.default_rng(1)
    channels = [drop(random) for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 5)]
    rates = []
    start = time.process_time()
    for channel, snr_db, capacity in itertools.product(channels, (0, 10, 20, 30), (2, 6, 10)):
        beta = 2.0**capacity - 1
        rates.append(solve(channel * (10 ** (snr_db / 10) / (1 + 1 / beta)) ** 0.5, beta))
    micros = 1e6 * (time.process_time() - start) / len(rates)
    print(f"{micros:.0f} us for one problem; mean sum rate {numpy.mean(rates):.2f} bit/s/Hz")


if __name__ == "__main__":
    main()
