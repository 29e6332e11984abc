# SPDX-License-Identifier: MIT
"""Tells installed libraries and system files from the user's own."""

from __future__ import annotations

import functools
import importlib.util
import os
import site
import sys
from pathlib import Path


def _list_distribution_paths(directory: str) -> set[Path]:
    """The top-level packages and modules that an installer has recorded in a directory."""
    names = {
        line.partition(",")[0].partition("/")[0]
        for record in Path(directory).glob("*.dist-info/RECORD")
        for line in record.read_text(errors="replace").splitlines()
    }
    return {Path(directory, name) for name in names - {"", ".", ".."}}


@functools.cache
def _list_installed_prefixes(search_path: tuple[str, ...]) -> tuple[str, ...]:
    roots = [os.path.dirname(os.__file__), site.getusersitepackages(), *site.getsitepackages()]
    roots += [
        "/proc",
        "/sys",
        "/etc",
        "/var/cache",
        "/var/lib/sss",
        "/usr/lib",
        "/usr/share",
        os.path.dirname(__file__),
    ]
    for dependency in ("cloudpickle", "numpy", "pandas"):
        if spec := importlib.util.find_spec(dependency):
            roots += spec.submodule_search_locations or []
    prefixes = tuple(os.path.realpath(root) + "/" for root in roots)
    # PYTHONPATH may hold libraries too, as after pip install --target.
    return prefixes + tuple(
        os.path.realpath(path) + "/"
        for directory in search_path
        if not (os.path.realpath(directory) + "/").startswith(prefixes)
        for path in _list_distribution_paths(directory)
    )


def is_installed(path: str) -> bool:
    """Whether a file belongs to the system or to an installed library."""
    prefixes = _list_installed_prefixes(tuple(sys.path))
    return f"{path}/".startswith(prefixes) or f"{os.path.realpath(path)}/".startswith(prefixes)
