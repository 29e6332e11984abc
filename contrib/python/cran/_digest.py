# SPDX-License-Identifier: MIT
"""Packs a controller for other processes, and tells different controllers apart."""

from __future__ import annotations

import contextlib
import hashlib
import io
import sys
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ._controller import Controller
from ._core import Error
from ._inputs import OpenLog
from ._installed import is_installed

_UNSTABLE = ("__dict__", "__weakref__", "__slotnames__", "__firstlineno__", "_abc_impl")


def _find_file(module: object) -> object:
    return getattr(module, "__dict__", {}).get("__file__")


@contextlib.contextmanager
def _own_modules_by_value() -> Iterator[set[str]]:
    """Has the user's modules pickled as they are now: imported anew, they would be untrained."""
    import cloudpickle

    own = {
        name: module
        for name, module in list(sys.modules.items())
        if isinstance(path := _find_file(module), str)
        and path.endswith(".py")
        and not is_installed(path)
        and module.__name__ == name
        and name not in cloudpickle.list_registry_pickle_by_value()
    }
    for module in own.values():
        cloudpickle.register_pickle_by_value(module)
    try:
        yield {"__main__", *cloudpickle.list_registry_pickle_by_value()}
    finally:
        for module in own.values():
            cloudpickle.unregister_pickle_by_value(module)


def _walk(controller: Controller, own: set[str], visit: Callable[[Any], object]) -> bytes:
    """A pickle that is the same in every process. `visit` meets each value, and may replace it."""
    import cloudpickle

    class Walker(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, value: object) -> object:
            return visit(value)

        def reducer_override(self, value: object) -> object:
            # cloudpickle gives such a class a random identity.
            if isinstance(value, type) and (
                value.__module__ in own or "<locals>" in value.__qualname__
            ):
                members = {k: v for k, v in vars(value).items() if k not in _UNSTABLE}
                return str, (value.__qualname__,), (value.__bases__, members)
            reduced = super().reducer_override(value)
            if reduced is not NotImplemented or isinstance(value, type) or callable_only(value):
                return reduced
            try:
                return self.dispatch_table.get(type(value), lambda v: v.__reduce_ex__(4))(value)
            except Exception:
                # What cannot be pickled, as TorchScript, may still show its weights.
                return str, (type(value).__name__,), getattr(value, "state_dict", dict)()

    def callable_only(value: object) -> bool:
        return isinstance(value, (types.FunctionType, types.BuiltinFunctionType))

    stable = io.BytesIO()
    Walker(stable).dump(controller)
    return stable.getvalue()


def _describe(value: Any) -> object:  # noqa: ANN401
    """What stands for a value whose pickle differs between processes; None for any other."""
    if isinstance(value, types.CodeType):
        return value.co_code, value.co_consts, value.co_names
    if isinstance(value, (set, frozenset)):
        return sorted(map(repr, value))
    if hasattr(type(value), "detach") and hasattr(type(value), "cpu"):
        return repr(getattr(value, "shape", "")), value.detach().cpu().flatten().tolist()
    return None


def pack(controller: Controller) -> tuple[bytes, str]:
    """A controller's pickle, with the user's own code and what that refers to, and a digest."""
    import cloudpickle

    with _own_modules_by_value() as own:
        try:
            data = cloudpickle.dumps(controller)
        except Exception as error:
            raise Error(
                f"{type(controller).__name__} cannot be copied into the runs ({error}); "
                "make that part in prepare(), or name the controller as FILE.py:NAME"
            ) from error
        return data, hashlib.sha256(_walk(controller, own, _describe)).hexdigest()


def digest_source(source: Callable[[], Controller]) -> str:
    """Makes a controller, and digests its arrays and the user's files that it reads."""
    import numpy as np

    log = OpenLog()
    controller = source()
    contents = [path.read_bytes() for path in {Path(name).resolve() for name in log.finish()}]

    def visit(value: object) -> object:
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            contents.append(value.tobytes())
        elif isinstance(value, types.CodeType):
            return value.co_consts
        elif isinstance(value, (set, frozenset, np.random.Generator, np.random.RandomState)):
            pass
        elif (tensor := _describe(value)) is not None:
            contents.append(repr(tensor).encode())
        else:
            return None
        return 0

    with _own_modules_by_value() as own:
        _walk(controller, own, visit)
    digests = sorted(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(b"".join(digests)).hexdigest()
