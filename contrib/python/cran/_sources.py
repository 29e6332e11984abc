# SPDX-License-Identifier: MIT
"""Makes a campaign's controllers, so that their runs repeat."""

from __future__ import annotations

import copy
import functools
import gc
import importlib.machinery
import importlib.util
import io
import os
import pickle
import random
import sys
import types
from collections.abc import Callable
from pathlib import Path

from ._controller import Controller
from ._core import Error

Source = Callable[[], Controller]


@functools.cache
def _import(path: Path) -> types.ModuleType:
    if not path.is_file():
        raise Error(f"there is no file {path}")
    sys.path.insert(0, str(path.parent))
    name = path.stem if path.stem not in sys.modules else f"{path.stem}_of_{len(sys.modules)}"
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(path)
    exec(compile(importlib.util.decode_source(path.read_bytes()), path, "exec"), vars(module))
    return module


def from_file(text: str) -> Controller:
    """A new controller from FILE.py:NAME, where NAME is a class, a function or an object."""
    path, _, name = text.rpartition(":")
    members = vars(_import(Path(path).resolve()))
    if name not in members:
        raise Error(f"{path} defines no {name}")
    found = members[name]
    made = (
        found() if callable(found) and not isinstance(found, Controller) else copy.deepcopy(found)
    )
    if not isinstance(made, Controller):
        raise Error(f"{text} gives a {type(made).__name__}, which is no cran.Controller")
    return made


def from_pickle(data: bytes) -> Controller:
    """A new copy of a controller that was packed."""
    return pickle.loads(data)


class _TorchSeeder:
    """Seeds PyTorch as soon as it is imported."""

    def __init__(self, value: int) -> None:
        self.value = value

    def seed(self, torch: types.ModuleType) -> None:
        torch.set_num_threads(int(os.environ["OMP_NUM_THREADS"]))
        torch.manual_seed(self.value)

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(name) if name == "torch" else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_seed(module: types.ModuleType) -> None:
                execute(module)
                self.seed(module)

            vars(spec.loader)["exec_module"] = execute_and_seed
        return spec


def seed_generators(value: int) -> None:
    """Seeds the global generators of Python, NumPy and PyTorch."""
    import numpy

    random.seed(value)
    numpy.random.seed(value)
    if torch := sys.modules.get("torch"):
        _TorchSeeder(value).seed(torch)
    else:
        sys.meta_path.insert(0, _TorchSeeder(value))


def flush_files() -> None:
    """Writes out what open files still hold."""
    for value in gc.get_objects():
        if type(value) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            if not value.closed:
                value.flush()
