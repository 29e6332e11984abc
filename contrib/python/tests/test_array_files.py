# SPDX-License-Identifier: MIT
"""The C++ readers and writer of arrays, against NumPy, SciPy and h5py."""

import gzip
import os
import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest
import scipy.io
from numpy.typing import NDArray

import cran

H = cran.channels(3, aps=4, ues=2, subbands=5)


@pytest.fixture(autouse=True)
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def solve(words: str) -> str:
    """Checks that a file is read as H, or returns the refusal."""
    options = f"--controller=rzf --overwrite --beams=b.csv --channels={words}".split()
    outcome = subprocess.run(
        [os.environ["CRAN_BIN"] + "/cran-solve", *options], capture_output=True, text=True
    )
    assert outcome.returncode in (0, 1)
    if outcome.returncode == 0:
        table = pd.read_csv("b.csv")
        beams = (table.re + 1j * table.im).to_numpy()
        assert beams == pytest.approx(cran.solve("rzf", H).beams.ravel()[: len(beams)], rel=1e-3)
    return outcome.stderr


def save_as_matlab_73(path: str, h: NDArray[np.complex128]) -> None:
    with h5py.File(path, "w", userblock_size=512) as file:
        pairs = np.ascontiguousarray(h.T).view([("real", float), ("imag", float)])
        file.create_dataset("h", data=pairs, compression="gzip").attrs["MATLAB_class"] = np.array(
            b"double", "S7"
        )
    with open(path, "r+b") as head:
        head.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")


def test_every_format_and_order_gives_the_same() -> None:
    sionna = H.reshape(3, 5, 2, 2, 2).transpose(4, 2, 3, 0, 1)[:, None]
    axes = " --axes=UE,_,ap,ap,problem,subband"
    np.save("c.npy", sionna.copy())
    np.save("f.npy", np.asfortranarray(sionna).astype(np.complex64))
    np.save("two.npy", np.concatenate([0 * sionna, sionna], 1))
    np.savez("plain.npz", H, frequency=3.5e9, note=np.array([None]))
    np.savez_compressed("z.npz", other=2 * H, h=sionna)
    scipy.io.savemat("v5.mat", {"f": 1.0, "h": sionna, "s": {"a": 1}})
    scipy.io.savemat("v7.mat", {"h": sionna.astype(np.complex64)}, do_compression=True)
    scipy.io.savemat("short.mat", {"h": H[0].T})
    save_as_matlab_73("v73.mat", sionna)
    for name in ("c.npy", "f.npy", "z.npz --variable=h", "v5.mat", "v7.mat", "v73.mat"):
        assert solve(name + axes) == ""
    assert solve("plain.npz") == solve("two.npy" + axes.replace("_", "1")) == ""
    assert solve("short.mat --axes=ue,ap,subband,problem") == ""


def test_an_ambiguous_file_is_refused_with_its_shapes() -> None:
    np.savez("z.npz", a=H, b=H[0], c=H.real)
    np.save("h.npy", H[None])
    scipy.io.savemat("h.mat", {"h": H})
    assert "'a' (3, 5, 4, 2), 'b' (5, 4, 2), 'c' (3, 5, 4, 2) not complex" in solve("z.npz")
    assert "no complex array named 'c'" in solve("z.npz --variable=c")
    assert "(1, 3, 5, 4, 2); name its 5 axes" in solve("h.npy")
    assert "'h' (3, 5, 4, 2); name its 4 axes" in solve("h.mat")
    assert "5 entries would be left out" in solve("h.mat --axes=problem,_,ap,ue")
    assert "'user' is none of" in solve("h.mat --axes=problem,subband,ap,user")
    assert "index from 0 to 4" in solve("h.mat --axes=problem,5,ap,ue")
    assert "no effect" in solve("h.npy --variable=h")


def test_a_damaged_file_is_refused() -> None:
    np.savez("a.npz", H)
    np.savez_compressed("b.npz", H)
    scipy.io.savemat("a.mat", {"h": H})
    scipy.io.savemat("b.mat", {"h": H}, do_compression=True)
    save_as_matlab_73("c.mat", H)
    for name in ("a.npz", "b.npz", "a.mat", "b.mat", "c.mat"):
        whole = Path(name).read_bytes()
        for size in (140, len(whole) // 2, len(whole) - 40):
            Path(name).write_bytes(whole[:size])
            assert name in solve(f"{name} --axes=problem,subband,ap,ue"), size
        if name.endswith("npz"):
            Path(name).write_bytes(whole[:900] + bytes([whole[900] ^ 1]) + whole[901:])
            assert "damaged" in solve(name)


@pytest.mark.parametrize(
    ("radio", "both", "shape"),
    [
        ({}, {}, (6, 6, 6)),
        ({"speed": 10}, {"controllerLatency": "700us", "warmUp": "10ms"}, (122, 6, 6)),
        (
            {"aps": 2, "channel": "tr38901", "subbands": 3},
            {"antennas": 2, "txPowerDbm": 10},
            (6, 3, 4, 6),
        ),
        (
            {"channel": "path-loss", "speed": 3},
            {"txPowerDbm": 0, "traffic": "udp", "rate": "50Mbps", "warmUp": "0s"},
            (101, 6, 6),
        ),
    ],
)
def test_saved_channels_replay_to_the_same_result(
    radio: dict[str, object], both: dict[str, object], shape: tuple[int, ...]
) -> None:
    both = {"runs": 1, "duration": "50ms", **both}
    plain = cran.compare("rzf", None, **radio, **both)
    saved = cran.compare("rzf", "o", saveChannels=True, **radio, **both)
    path = f"o/runs/{saved.name[0]}/channels.npy"
    assert np.load(path).shape == shape
    replayed = cran.compare("rzf", None, channels=path, **both)
    columns = ["goodput_mbps", "sum_rate", "delay_p99_ms", "tx_packets", "rx_packets"]
    assert saved[columns].equals(plain[columns])
    assert replayed[columns].to_numpy() == pytest.approx(plain[columns].to_numpy(), rel=1e-9)


def test_deepmimo_shape_needs_axes_unless_the_module_wrote_it() -> None:
    for shape in [(40, 1, 8, 13), (40, 2, 8, 64), (40, 4, 32, 1), (10, 2, 8, 4), (9, 32, 8, 16)]:
        np.save("h.npy", np.ones(shape, np.complex64))
        assert "two common readings" in solve("h.npy"), shape
    sizes = {"ues": 8, "subbands": 2}
    cran.compare("rzf", "o", saveChannels=True, runs=1, duration="5ms", **sizes)
    draw = ["channels", "--runs=2", "--output=drawn.npy", "--ues=8", "--subbands=2"]
    subprocess.run([sys.executable, "-m", "cran", *draw], check=True)
    for path in ("o/runs/rzf-run1/channels.npy", "drawn.npy"):
        assert cran.compare("rzf", channels=path, duration="5ms").ues.item() == 8


def test_arrays_inside_cells_and_structs() -> None:
    cells = np.empty((2, 2), object)
    cells[:] = [[{"H": 2 * H[::-1]}, "text"], [H, {"H": H}]]
    structs = np.array([(H[::-1],), (H,)], [("H", object)])
    axes = "--axes=problem,subband,ap,ue"
    for compressed in (False, True):
        variables = {"c": cells, "setup": {"f": 1.0, "H": H}, "s": structs}
        scipy.io.savemat("h.mat", variables, do_compression=compressed)
        for name in ("c{2}", "c{2,1}", "c{4}.H", "c{2,2}.H", "setup.H", "setup(1).H", "s(2).H"):
            assert solve(f"h.mat {axes} --variable={name}") == "", name
        assert "'c{1}.H' (3, 5, 4, 2)" in solve(f"h.mat {axes}")
        assert "no complex array named 'c{5}'" in solve(f"h.mat {axes} --variable=c{{5}}")
    runs = cran.compare("rzf", channels="h.mat", axes=axes[7:], variable="c{2,1}", duration="5ms")
    assert len(runs) == 1
    save_as_matlab_73("h.mat", H)
    with h5py.File("h.mat", "r+") as file:
        file.create_group("#refs#")
        file.move("h", "#refs#/a")
        cell = file.create_dataset("c", data=[[file["#refs#/a"].ref]], dtype=h5py.ref_dtype)
        cell.attrs["MATLAB_class"] = np.array(b"cell", "S5")
    assert solve(f"h.mat {axes}") == solve(f"h.mat {axes} --variable=c{{1}}") == ""


def test_real_and_imaginary_parts_on_an_axis() -> None:
    np.save("last.npy", np.stack([H.real, H.imag], -1))
    np.savez("z.npz", f=[1.0], h=np.stack([H.real, H.imag], 1).astype(np.float32))
    scipy.io.savemat("h.mat", {"h": np.stack([H.real, H.imag])})
    assert solve("last.npy --axes=problem,subband,ap,ue,re_im") == ""
    assert solve("z.npz --axes=problem,re_im,subband,ap,ue") == ""
    assert solve("h.mat --axes=re_im,problem,subband,ap,ue") == ""
    assert "re_im in --axes" in solve("last.npy")
    assert "re_im has 4 entries; expected 2" in solve("last.npy --axes=problem,subband,re_im,ue,ap")
    np.save("h.npy", H)
    assert "no real array" in solve("h.npy --axes=problem,subband,ap,re_im")


def test_range_keeps_some_ues_of_more_than_the_limit() -> None:
    wide = np.full((3, 5, 4, 2000), np.nan, complex)
    wide[..., 7:9] = wide[..., :2] = wide[..., -2:] = H
    np.save("h.npy", np.asfortranarray(wide))
    for ues in ("7:9", ":2", "1998:"):
        assert solve(f"h.npy --axes=problem,subband,ap,ue={ues}") == ""
    assert "2000 UEs" in solve("h.npy")
    assert "ap 0, ue 2 is NaN" in solve("h.npy --axes=problem,subband,ap,ue=7:10")
    for ues in ("9:7", "0:2001", "3", "", "-2:", "0:4:2"):
        assert "FIRST < END <= 2000" in solve(f"h.npy --axes=problem,subband,ap,ue={ues}")


def measure_peak_megabytes(program: str, *options: str) -> tuple[int, float]:
    """The exit status and the peak memory of a program that a small process starts."""
    script = (
        "import resource, subprocess, sys\n"
        "status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode\n"
        "print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", script, f"{os.environ['CRAN_BIN']}/{program}", *options]
    status, kilobytes = subprocess.check_output(command).split()
    return int(status), int(kilobytes) / 1e3


def test_npz_needs_little_more_memory_than_its_array() -> None:
    h = np.ones((3000, 64, 64), complex)
    np.savez("h.npz", h)
    status, megabytes = measure_peak_megabytes("cran-solve", "--channels=h.npz", "--controller=mr")
    assert status == 0 and megabytes < 1.4 * h.nbytes / 1e6


def test_gzip_past_the_limit_is_rejected_in_little_memory() -> None:
    Path("t.csv.gz").write_bytes(gzip.compress(b"0" * (1 << 24)) * 130)
    status, megabytes = measure_peak_megabytes("a2g-fly", "--tracks=t.csv.gz", "--output=o")
    assert status == 1 and megabytes < 300
