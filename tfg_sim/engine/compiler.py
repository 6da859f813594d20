"""How rules become machine code, and where that code is kept between runs.

numba's own cache misses an edit to a function in another file, and writes beside the source.
Here the cache lives in the user's cache folder, under a hash of every file that is compiled in.
"""

from __future__ import annotations

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import caching, codegen, compiler, types
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral

F = TypeVar("F", bound=Callable[..., Any])

PACKAGE = Path(__file__).parent.parent
_COMPILED_IN = (
    "engine/*.py",
    "players/*.py",
    *(f"runs/{name}.py" for name in ("dice", "draw", "kernel", "spins", "tally")),
    *(f"game/{name}.py" for name in ("card", "effect", "groups", "limits", "power", "terms")),
    "game/position.py",
)
# Nothing allocates or raises in compiled code, so it needs no reference counts or zero checks.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def cache_folder() -> Path:
    digest = hashlib.sha256(numba.__version__.encode())
    for pattern in _COMPILED_IN:
        for path in sorted(PACKAGE.glob(pattern)):
            digest.update(path.read_bytes())
    root = os.environ.get("TFG_SIM_CACHE") or platformdirs.user_cache_dir("tfg-sim", False)
    return Path(root) / digest.hexdigest()[:16]


class _Locator:
    """Tells numba's cache where a function's code is kept."""

    @classmethod
    def from_function(cls, function: object, file: str) -> _Locator:
        return cls()

    def ensure_cache_path(self) -> None:
        cache_folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache_folder()).close()

    def get_cache_path(self) -> str:
        return str(cache_folder())

    def get_source_stamp(self) -> str:
        return cache_folder().name

    def get_disambiguator(self) -> str:
        return "0"


def can_keep_code() -> bool:
    try:
        _Locator().ensure_cache_path()
    except OSError:
        return False
    return True


class _Files(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _Files

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged or unreadable cache only costs compiling again
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, data: Any) -> None:
        with suppress(OSError):  # as does a full or read-only disk
            super().save_overload(signature, data)


class _LinkOnly(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that is only linked into its callers.

    numba would optimise each function, with all that it calls, and make machine code of it. Doing
    that once, for the entry, takes a fraction of the time.
    """

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _RuleCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any) -> None:
        super().__init__(typing, target, _LinkOnly(target.codegen(), "rule"), *rest)


class _Rule(CPUDispatcher):  # type: ignore[misc]
    """Takes every kind of integer as int64, so that each function is compiled once."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        whole = (types.Integer, types.IntEnumMember)
        args = [types.int64 if isinstance(arg, whole) else unliteral(arg) for arg in args]
        return super().get_call_template(tuple(args), kws)


def rule(function: F) -> F:
    """Compile a function that only compiled code calls."""
    options = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": False}
    return cast(F, _Rule(function, targetoptions=options, pipeline_class=_RuleCompiler))


def inline(function: F) -> F:
    """Like `rule`, for a function whose call would cost as much as its work."""
    options = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(F, _Rule(function, targetoptions=options, pipeline_class=_RuleCompiler))


def entry(function: F, *, nogil: bool = False) -> F:
    """Compile a function that Python calls, and keep its code for later runs."""
    dispatcher = CPUDispatcher(function, targetoptions=_OPTIONS | {"nogil": nogil})
    dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


def long_entry(function: F) -> F:
    """Like `entry`, and other threads run meanwhile."""
    return entry(function, nogil=True)


def is_cached(function: Any) -> bool:
    """Whether calling an entry will compile nothing."""
    return bool(function.overloads) or any(
        cache_folder().glob(f"{function._cache._impl.filename_base}.*.nbc")
    )
