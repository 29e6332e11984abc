# SPDX-License-Identifier: MIT
"""python -m cran compare|channels [--option=value ...]"""

from __future__ import annotations

import functools
import io
import os
import pickle
import signal
import sys
import traceback
from pathlib import Path

from . import _core
from ._controller import Controller
from ._digest import digest_source
from ._inputs import preload_open_log, start_run_log
from ._sources import Source, from_file, from_pickle, seed_generators

USAGE = """usage: python -m cran compare --controllers=wmmse,FILE.py:CLASS [cran-compare's options]
       python -m cran channels --runs=COUNT --output=FILE.npy [those that shape channels]"""


def _describe_source(name: str, source: Source, timeout: str) -> tuple[str, bool]:
    """Makes a controller in another process. Returns its digest, and whether it began threads."""

    def describe() -> str:
        try:
            seed_generators(0)
            return f"{digest_source(source)} {len(os.listdir('/proc/self/task'))}"
        except _core.Error as error:
            print(error, file=sys.stderr)
        except BaseException:
            traceback.print_exc()
        return ""

    report = _core.call_in_child(describe, f"loading {name}", timeout)
    if report is None:
        raise _core.Error(f"{name}: loading it crashed or passed --runTimeout")
    if not report:
        raise _core.Error(f"{name}: it cannot be loaded, as said above")
    digest, thread_count = report.split()
    return digest, thread_count != "1"


def _make(source: Source, loaded: bool, seed: int) -> Controller:
    """Makes a run's controller, whose random draws repeat from its constructor on."""
    start_run_log()
    if not loaded:
        seed_generators(0)
        source()  # Its modules may seed themselves as they load.
    seed_generators(seed)
    controller = source()
    controller.seed = seed
    return controller


def _register(arguments: list[str]) -> None:
    sources: dict[str, tuple[Source, str]] = {}
    if packed := os.environ.pop("CRAN_OBJECTS", ""):
        for name, (data, digest) in pickle.loads(Path(packed).read_bytes()).items():
            sources[name] = functools.partial(from_pickle, data), digest
    timeout = ""
    for option, _, value in (argument.partition("=") for argument in arguments):
        if option.lstrip("-") == "runTimeout":
            timeout = value
        for name in (text.strip().partition("[")[0] for text in value.split(",")):
            if option.lstrip("-") == "controllers" and ".py" in name and name not in sources:
                if ".py:" not in name:
                    raise _core.Error(f"name the controller in {name}, as in {name}:Mine")
                sources[name] = functools.partial(from_file, name), ""
    quiet = []
    for name, (source, digest) in sources.items():
        files, threads = _describe_source(name, source, timeout)
        _core.register(
            name, functools.partial(_make, source, not threads), files[:16] + digest[:16]
        )
        quiet += [] if threads else [source]
    # Runs are forks of this process. What begins no thread is loaded once, here, for all of them.
    for source in quiet:
        seed_generators(0)
        source()


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in ("compare", "channels"):
        print(USAGE, file=sys.stderr)
        return 0 if arguments in (["--help"], ["-h"]) else 1
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if "CRAN_OBJECTS" in os.environ:
        _core.end_with_parent()
    # The runs fill the cores already.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # A run ends without flushing.
    program = f"cran {arguments[0]}"
    if arguments[0] == "channels":
        return _core.channels(program, arguments[1:])
    try:
        preload_open_log(arguments)
        _register(arguments[1:])
    except _core.Error as error:
        print(f"{program}: {error}", file=sys.stderr)
        return 1
    return _core.compare(program, arguments[1:])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
