"""Answers are written by orjson, straight from the arrays, in the language and units that the request names."""

import io
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial
from typing import Annotated

import segno
from fastapi import Query, Response

from routing.answer import to_json
from routing.explaining import Json
from routing.phrases import Phrase
from wheelchair.settings.languages import ENGLISH, Units, language_named, said

_say: ContextVar[Callable[[Phrase], str] | None] = ContextVar("say", default=None)


async def choose_wording(
    language: Annotated[str, Query(description="Of the answer's text.")] = ENGLISH,
    units: Annotated[Units, Query(description="In the answer's text. Its numbers stay metric.")] = "metric",
) -> None:
    is_plain = (language, units) == (ENGLISH, "metric")
    _say.set(None if is_plain else partial(said, code=language_named(language), units=units))


def worded(content: Json) -> bytes:
    return to_json(content, _say.get())


def json_answer(content: Json, status: int = 200) -> Response:
    return Response(worded(content), status, media_type="application/json")


def qr_answer(text: str) -> Response:
    segno.make_qr(text).save(png := io.BytesIO(), "png", scale=8)
    return Response(png.getvalue(), media_type="image/png")
