# SPDX-License-Identifier: MIT
"""Every metric of runs.csv, worked out again from the traces."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import cran

WARM_UP, DURATION, SLOT = 0.05, 0.6, 5e-4
HEADER_BYTES, FILE_BYTES = 28, 500000


def nearest_rank(values: "pd.Series[float]", percent: float) -> float:
    return np.percentile(values, percent, method="inverted_cdf") if len(values) else np.nan


def count_packets(packets: pd.DataFrame, prefix: str, ues: int) -> dict[str, float]:
    tx, rx, drops = (packets[packets.event == prefix + name] for name in ("tx", "rx", "drop"))
    earlier = pd.concat([rx, drops]).query("time_s <= @WARM_UP")
    due, came = tx[~tx.uid.isin(earlier.uid)], rx[rx.time_s > WARM_UP]
    payload = (came.bytes - HEADER_BYTES).groupby(came.ue).sum()
    goodput = payload.reindex(range(ues), fill_value=0) * 8e-6 / DURATION
    ends = tx.merge(rx, "left", "uid", suffixes=("", "_rx")).assign(
        size=tx.bytes.values - HEADER_BYTES
    )
    files = ends.groupby(["ue", "time_s"]).agg(
        size=("size", "sum"),
        end=("time_s_rx", lambda times: times.max(skipna=False)),
        lost=("uid", lambda uids: uids.isin(drops.uid).any()),
    )
    files = files[files["size"] == FILE_BYTES].reset_index()
    finished = files[files.end > WARM_UP]
    pending = files[files.end.isna() & ~files.lost.astype(bool)]
    # The number of files under way, sampled over the measured time.
    instants = np.linspace(WARM_UP, WARM_UP + DURATION, 20001)[:, None]
    counted = pd.concat([finished, pending]).fillna({"end": np.inf})
    under_way = ((counted.time_s.values <= instants) & (instants < counted.end.values)).sum(1)
    mean = under_way.mean() * DURATION / len(finished) if len(finished) else np.nan
    times = pd.concat([finished.end - finished.time_s, WARM_UP + DURATION - pending.time_s + mean])
    return {
        "goodput_mbps": goodput.sum(),
        "jain": goodput.sum() ** 2 / ues / (goodput**2).sum(),
        "ue_p5_mbps": np.percentile(goodput, 5),
        "starved_share": len(set(due.ue) - set(came.ue)) / ues,
        "delay_p50_ms": nearest_rank(came.delay_ms, 50),
        "delay_p99_ms": nearest_rank(came.delay_ms, 99),
        "dropped_fraction": (drops.time_s > WARM_UP).sum() / len(due),
        "missing_fraction": 1 - len(came) / len(due),
        "file_mean_ms": 1e3 * mean,
        "file_p95_ms": 1e3 * nearest_rank(times, 95),
        "files_done": len(finished),
        "files_missing": files.end.isna().sum(),
    }


def count_slots(slots: pd.DataFrame, ues: int) -> dict[str, float]:
    first = slots[(slots.bytes > 0) & (slots.attempt == 0)]
    rates = slots.groupby("ue").rate.mean().reindex(range(ues), fill_value=0)
    return {
        "sum_rate": slots.rate.sum() / slots.time_s.nunique(),
        "busy_fraction": slots.time_s.nunique() * SLOT / DURATION,
        "bler": 1 - first.decoded.mean(),
        "ue_p5_rate": np.percentile(rates, 5),
        "radiated_w": slots.radiated_mw.sum() / 1e3 * SLOT / DURATION,
    }


@pytest.mark.parametrize(
    ("options", "shows"),
    [
        ({"channel": "tr38901", "aps": 8, "ues": 10, "bandwidth": "5MHz"}, "starved_share"),
        ({"traffic": "ftp", "rate": "40Mbps", "direction": "both"}, "uplink_file_p95_ms"),
        ({"traffic": "ftp", "rate": "200Mbps", "linkAdaptation": "nr", "harq": 1}, "files_missing"),
        (
            {"traffic": "udp", "rate": "90Mbps", "linkAdaptation": "nr", "harq": 0, "antennas": 2},
            "dropped_fraction",
        ),
    ],
)
def test_the_metrics_follow_from_the_traces(
    options: dict[str, object], shows: str, tmp_path: Path
) -> None:
    run = cran.compare(
        "wmmse", tmp_path, runs=1, warmUp=WARM_UP, duration=DURATION, traces=True, **options
    ).iloc[0]
    packets, slots, blocks = (
        cran.load(tmp_path, f"runs/wmmse-run1/{name}") for name in ("packets", "slots", "fronthaul")
    )
    slots, blocks = (table[table.time_s > WARM_UP - SLOT / 2] for table in (slots, blocks))
    expected = {"fronthaul_mbps": blocks.bits.sum() / 1e6 / DURATION}
    for direction, own in slots.groupby("direction"):
        prefix = "uplink_" if direction == "uplink" else ""
        found = count_packets(packets, prefix.replace("_", "-"), run.ues)
        expected |= {prefix + k: v for k, v in (found | count_slots(own, run.ues)).items()}
    radiated = expected["radiated_w"] + expected.get("uplink_radiated_w", 0)
    fixed = run.aps * (0.825 + 0.2 * (2 if "antennas" in options else 1))
    expected["power_w"] = radiated / 0.4 + fixed + 0.25 * expected["fronthaul_mbps"] / 1e3
    goodput = expected["goodput_mbps"] + expected.get("uplink_goodput_mbps", 0)
    expected["efficiency_mbit_per_j"] = goodput / expected["power_w"]
    assert dict(run[list(expected)]) == pytest.approx(expected, rel=2e-3, abs=1e-6, nan_ok=True)
    assert run[shows] > 0
