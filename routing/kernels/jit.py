"""The `kernel` decorator, and the folder that keeps compiled kernels between runs."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])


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
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function))
    finally:
        config.CACHE_DIR = others


def vector_kernel(function: Function) -> Function:
    """For a small loop that never meets NaN, so that the compiler may reorder it."""
    return kernel(function, fastmath={"nnan", "nsz", "reassoc"}, forceinline=True)
