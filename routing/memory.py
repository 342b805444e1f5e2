"""glibc keeps the small blocks that are freed, and makes no large array of them, until it is told to let go."""

import ctypes


def give_back_memory() -> None:
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
