"""The `kernel` decorator, and the folder that keeps compiled kernels between runs."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])
at: Any = np.uint32  # an index that cannot be negative spares numba a test at each use


def _cache_folder() -> Path:
    # numba checks only a kernel's own file, so a cached caller would keep an old callee or an old constant.
    here = Path(__file__).parent
    sources = [*sorted(here.glob("*.py")), *(here.parent / f"{name}.py" for name in ("facts", "geo", "network"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    return Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("wheelchair-nav"), digest)


CACHE_FOLDER = str(_cache_folder())


def kernel(function: Function, **options: Any) -> Function:
    config: Any = numba.config
    others, config.CACHE_DIR = config.CACHE_DIR, CACHE_FOLDER  # numba reads it here, at decoration
    # Making a way in from Python takes as long as compiling a small kernel, and a private one needs none.
    usual = {"_nrt": True, "no_cpython_wrapper": function.__name__.startswith("_"), "no_cfunc_wrapper": True}
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", **usual | options)(function))
    finally:
        config.CACHE_DIR = others


def leaf(function: Function, **options: Any) -> Function:
    """For a kernel that makes no array. It need not count references, which costs more than most of them do."""
    return kernel(function, _nrt=False, **options)


def inlined(function: Function) -> Function:
    """For a leaf of a few lines that is called in a hot loop."""
    return leaf(function, forceinline=True)


def vectorised(function: Function) -> Function:
    """For a small loop that never meets NaN, so that the compiler may reorder it."""
    return leaf(function, fastmath={"nnan", "nsz", "reassoc"}, forceinline=True)
