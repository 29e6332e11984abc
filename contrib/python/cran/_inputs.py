# SPDX-License-Identifier: MIT
"""Finds the user's files that a controller reads, so that a campaign keeps one version of each."""

from __future__ import annotations

import importlib.util
import linecache
import os
import sys
import tempfile
from pathlib import Path

from . import _core
from ._installed import is_installed

_LIBRARY = Path(__file__).with_name("libcran-open-log.so")

_Version = tuple[int, ...]
"""The device, inode, size and modification time of a file."""


def preload_open_log(arguments: list[str]) -> None:
    """Starts `python -m cran` again with the library that logs opened files, unless it has that."""
    if _LIBRARY.name in Path("/proc/self/maps").read_text(errors="replace"):
        return
    # LD_PRELOAD cannot hold a path with a space or a colon.
    descriptor = os.open(_LIBRARY, os.O_RDONLY)
    os.set_inheritable(descriptor, True)
    prefix = f"/proc/{os.getpid()}/fd/"
    preloaded = os.environ.get("LD_PRELOAD", "")
    if prefix in preloaded:
        raise _core.Error(f"{sys.executable} does not load {_LIBRARY} from LD_PRELOAD")
    os.environ["LD_PRELOAD"] = f"{preloaded} {prefix}{descriptor}".strip()
    command = getattr(sys, "orig_argv", [sys.executable, "-m", "cran", *arguments])
    os.execv(sys.executable, [sys.executable, *command[1:]])


def _get_version(path: str) -> _Version:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


class OpenLog:
    """Logs the files that this process and its children open from now on."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()
        self._path = f"/proc/{os.getpid()}/fd/{self._file.fileno()}"
        self._start_time_ns = os.stat(self._path).st_mtime_ns
        self._earlier_modules = set(sys.modules)
        os.environ["CRAN_OPEN_LOG"] = self._path

    def finish(self) -> list[str]:
        """Returns the user's files that were read before any write, and checks that they stayed."""
        os.environ.pop("CRAN_OPEN_LOG", None)
        read: dict[str, set[_Version]] = {}
        written: set[_Version] = set()
        writable: set[str] = set()
        for record in dict.fromkeys(Path(self._path).read_bytes().split(b"\0")[:-1]):
            *numbers, name = record.split(b" ", 5)
            flags, version = int(numbers[0]), tuple(map(int, numbers[1:]))
            path, access = os.fsdecode(name), flags & os.O_ACCMODE
            is_empty_output = access == os.O_RDWR and version[2] == 0
            if access == os.O_WRONLY or flags & os.O_APPEND or is_empty_output:
                written.add(version[:2])
            elif version[:2] not in written and not is_installed(path):
                read.setdefault(path, set()).add(version)
                writable |= {path} if access == os.O_RDWR else set()
        imported = self._list_imported_files()
        inputs = []
        for path, versions in read.items():
            if path.endswith(".pyc") and "/__pycache__/" in path:
                path = importlib.util.source_from_cache(path)
                unchanged = _get_version(path)[3:] < (self._start_time_ns,)
            elif path in linecache.cache and path not in imported:
                continue  # A warning or a traceback has quoted it.
            else:
                unchanged = versions == {_get_version(path)}
            if not unchanged and path in writable:
                continue  # It is a database or a log that the controller updates.
            if not unchanged and _get_version(path)[:2] not in written:
                raise _core.Error(f"the input file {path} changed while it was in use")
            inputs.append(path)
        return inputs

    def _list_imported_files(self) -> set[object]:
        modules = (sys.modules[name] for name in set(sys.modules) - self._earlier_modules)
        return {getattr(module, "__dict__", {}).get("__file__") for module in modules}


_run_log: tuple[OpenLog, Path] | None = None


def start_run_log() -> None:
    """Called before a run makes a controller."""
    global _run_log
    _run_log = _run_log or (OpenLog(), Path.cwd())


def record_run_inputs() -> None:
    """Enters what the run has read into the manifest, and raises if that has other contents."""
    global _run_log
    if _run_log is None:
        return
    (log, directory), _run_log = _run_log, None
    os.chdir(directory)
    for path in map(Path, log.finish()):
        # A relative path still holds when the user moves the project and its results.
        _core.record_input(str(path.relative_to(directory) if directory in path.parents else path))
