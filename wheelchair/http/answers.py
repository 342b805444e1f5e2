"""Answers are written by orjson, straight from the arrays."""

from fastapi import Response

from routing.answer import to_json
from routing.explaining import Json


def json_answer(content: Json, status: int = 200) -> Response:
    return Response(to_json(content), status, media_type="application/json")
