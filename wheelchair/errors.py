"""What the application refuses. Each message is one line that names the cause and what to do."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any


class RefusalError(ValueError):
    """The input is wrong."""


class NotReadyError(RefusalError):
    """The input is fine, but something that it needs is missing: a map, a fix, a ride."""


class NotFoundError(RefusalError):
    """No such post."""


class ForbiddenError(RefusalError):
    """The PIN is missing or wrong."""


class TooLargeError(RefusalError):
    """The input is past a limit of size."""


class StorageError(RefusalError):
    """The store cannot be read or written."""


def printable(words: str) -> str:
    """A stranger's words may reach a terminal."""
    return "".join(filter(str.isprintable, words[:300]))


def first_problem(problems: Sequence[Mapping[str, Any]], known: Sequence[str] = ()) -> str:
    """One line from pydantic's errors. A misspelt name comes first, since it is what causes a missing one."""
    problem = min(problems, key=lambda each: each["type"] != "extra_forbidden")
    if problem["type"] == "json_invalid":
        return "The request is not valid JSON."
    path = [str(part)[:60] for part in problem["loc"] if part not in ("body", "query", "path")]
    if problem["type"] == "extra_forbidden":
        guess = get_close_matches(path[-1].lower(), known, 1, 0.5)
        return f"{'.'.join(path)!r} is not a known name. " + (f"Did you mean {guess[0]}?" if guess else "Remove it.")
    return f"{'.'.join(path) or 'The request'}: {problem['msg'].removeprefix('Value error, ').rstrip('.')}."
