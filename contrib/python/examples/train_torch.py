# SPDX-License-Identifier: MIT
"""Trains a PyTorch model on the module's channels, and compares it in packets."""

import torch

import cran

POWER, SQNR = 100, 2**10 - 1  # cran-compare's defaults: 20 dB, and 10 bit/symbol
net = torch.nn.Sequential(torch.nn.Linear(36, 128), torch.nn.ReLU(), torch.nn.Linear(128, 18))


def precode(h: torch.Tensor) -> torch.Tensor:
    """The network chooses p, lambda and mu of the paper's recovery; h is (batch, 6, 6)."""
    p, lam, mu = net(h.abs().log().flatten(1) / 2 + 1).exp().chunk(3, dim=1)
    v = torch.linalg.solve((h * lam[:, None]) @ h.mH + torch.diag_embed(mu / POWER), h)
    return v / v.norm(dim=1, keepdim=True) * p[:, None].sqrt()


class Trained(cran.Controller):
    def solve_batch(self, problem: cran.Problem) -> cran.Solution:
        beams = precode(torch.tensor(problem.channel, dtype=torch.complex64))
        return cran.scale_to_limits(problem, beams.detach().numpy())


data = torch.tensor(cran.channels(20000, aps=6, ues=6), dtype=torch.complex64)
optimiser = torch.optim.Adam(net.parameters(), 2e-3)
for _ in range(3000):
    v = precode(h := data[torch.randint(len(data), (128,))])
    load = v.abs().square().sum(2, keepdim=True)
    scale = POWER / (1 + 1 / SQNR) / load.amax(1, keepdim=True)
    heard = (h.mH @ v).abs().square() * scale
    total = 1 + heard.sum(2) + (h.abs().square() * load * scale / SQNR).sum(1)
    optimiser.zero_grad()
    torch.log2(1 - heard.diagonal(dim1=1, dim2=2) / total).sum(1).mean().backward()
    optimiser.step()

runs = cran.compare(controllers=["wmmse", "rzf", Trained()], runs=5, duration="0.5s")
print(runs.groupby("controller").goodput_mbps.mean())
