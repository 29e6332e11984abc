# SPDX-License-Identifier: MIT
"""Runs `python -m cran` in a new interpreter, which has none of the caller's threads or state."""

from __future__ import annotations

import itertools
import os
import pickle
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ._controller import Controller
from ._core import Error, count_launched
from ._digest import pack

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray


_launched_calls = itertools.count()  # A rank can start MPI once.


class RunsFailed(Error):
    """Some runs of a comparison failed. `runs` has the rows of the others."""

    runs: pd.DataFrame


def _spell(value: object) -> str:
    value = getattr(value, "tolist", lambda: value)()
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(_spell, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _run(
    command: str, options: Mapping[str, object], objects: Path | None, hide: str
) -> tuple[int, str]:
    """Shows the program's output, but for lines that hold `hide`; returns its status and end."""
    arguments = [
        f"--{name}={_spell(value)}" for name, value in options.items() if value is not None
    ]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    environment["CRAN_OBJECTS"] = str(objects or "")
    start: list[str] = []
    end: deque[str] = deque(maxlen=30)
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "cran", command, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=environment,
        errors="replace",
    ) as child:
        try:
            for line in child.stdout or ():
                if hide not in line:
                    (start if len(start) < 60 else end).append(line)
                    print(line, end="", file=sys.stderr)
            return child.wait(), "".join([*start, *end]).strip()
        finally:
            child.kill()


def load(folder: str | os.PathLike[str], table: str = "runs") -> pd.DataFrame:
    """Reads a table of a results folder: "runs", "details", or a trace like "runs/NAME/slots"."""
    import pandas as pd

    return pd.read_csv(
        Path(folder, f"{table}.csv"),
        float_precision="round_trip",
        keep_default_na=False,
        na_values=[""],
    )


def compare(
    controllers: str
    | Controller
    | type[Controller]
    | Iterable[str | Controller | type[Controller]]
    | None = None,
    output: str | os.PathLike[str] | None = None,
    **options: object,
) -> pd.DataFrame:
    """Compares controllers in packets, as cran-compare does, and returns a row for each run.

    controllers: names like "wmmse" or "my.py:Mine", and objects, of which each run gets a copy.
    output: the results folder. The same call resumes it.
    options: cran-compare's, like snrDb=[10, 20], duration="0.5s" or traces=True; lists are swept.
    channels may be an array.
    """
    if isinstance(controllers, (str, Controller, type)):
        controllers = [controllers]
    names = []
    objects: dict[str, tuple[bytes, str]] = {}
    for given in controllers or ():
        controller = given() if isinstance(given, type) else given
        if isinstance(controller, Controller):
            names.append(controller.name or type(controller).__name__)
            name, packed = names[-1].partition("[")[0], pack(controller)
            if "," in name:
                raise Error(f"the name {name!r} must have no comma")
            if objects.setdefault(name, packed)[1] != packed[1]:
                raise Error(f"two controllers are called {name}; set the `name` of each")
        elif isinstance(controller, str):
            names.append(controller)
        else:
            raise TypeError(f"{controller!r} is neither a name nor a cran.Controller")
    if output is None and any(
        options.get(name) for name in ("traces", "pcap", "saveChannels", "plots")
    ):
        raise Error("traces, pcap, saveChannels and plots need an output folder")
    if count_launched() > 1 and (output is None or next(_launched_calls) > 0):
        raise Error("under MPI, a process can call compare() once, and must give it an output")
    with tempfile.TemporaryDirectory(prefix="cran-") as scratch:
        Path(scratch, "objects").write_bytes(pickle.dumps(objects))
        if getattr(options.get("channels"), "ndim", 0) > 1:
            import numpy as np

            np.save(path := Path(scratch, "channels.npy"), np.asarray(options["channels"]))
            options["channels"] = path
        folder = Path(scratch, "results") if output is None else Path(output)
        options.update(controllers=None if controllers is None else names, output=folder)
        status, end = _run("compare", options, Path(scratch, "objects"), f"cran-report {scratch}")
        if status == 0:
            return load(folder)
        if "runs failed" in end.rpartition("\n")[2]:
            import pandas as pd

            failure = RunsFailed(end)
            failure.runs = load(folder) if (folder / "runs.csv").exists() else pd.DataFrame()
            raise failure
        raise Error(end or f"the comparison ended with status {status}")


def channels(count: int = 1000, **options: object) -> NDArray[np.complex128]:
    """Draws channels for training, each from a new drop that no comparison meets.

    options: those of cran-compare that shape channels, like channel="tr38901", aps=8, subbands=4.
    RngRun=2 gives other drops.

    Returns H over the root of the noise, as a controller sees it: (count, ports, UEs), or
    (count, sub-bands, ports, UEs). On a physical channel, `solve`'s snrDb is then a power in dBm.
    With several `antennas`, give `solve` the same number.
    """
    import numpy as np

    if "runs" in options or "output" in options:
        raise TypeError("channels() takes a count and returns an array: no runs or output")
    with tempfile.TemporaryDirectory(prefix="cran-") as scratch:
        path = Path(scratch, "channels.npy")
        status, end = _run("channels", {**options, "runs": count, "output": path}, None, "\0")
        if status != 0:
            raise Error(end or f"drawing channels ended with status {status}")
        return np.load(path)
