"""The catalogues of config/languages/. Text is looked up by its English wording, and stays English if it is missing."""

from functools import cache
from typing import Any, Literal

from routing.phrases import Phrase, capitalised, in_us_units
from wheelchair.errors import RefusalError
from wheelchair.settings.files import STOCK_CONFIG, read_toml

ENGLISH = "en"

Units = Literal["metric", "us"]


@cache
def languages() -> tuple[str, ...]:
    """Their codes, English first."""
    codes = (path.stem for path in (STOCK_CONFIG / "languages").glob("*.toml"))
    return tuple(sorted(codes, key=lambda code: (code != ENGLISH, code)))


def language_named(name: str) -> str:
    if (code := name.strip().lower()) not in languages():
        raise RefusalError(f"There is no language {name[:20]!r}. Set language to {' or '.join(languages())}.")
    return code


@cache
def catalogue(code: str) -> dict[str, Any]:
    return read_toml(STOCK_CONFIG / "languages" / f"{code}.toml")


@cache
def texts(code: str) -> dict[str, str]:
    english, own = catalogue(ENGLISH)["places"], catalogue(code)
    kinds = {english[kind].split(", ")[0]: words.split(", ")[0] for kind, words in own["places"].items()}
    return kinds | dict(own.get("text", {}))


def said(phrase: Phrase, code: str, units: Units) -> str:
    plain = in_us_units(phrase) if units == "us" else phrase
    values = {
        name: said(each, code, units) if isinstance(each, Phrase) else each for name, each in plain.values.items()
    }
    text = texts(code).get(plain.wording, plain.wording).format_map(values)
    return capitalised(text) if phrase.is_capitalised else text
