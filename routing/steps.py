"""A route's steps: as objects for whoever reads them, and straight to JSON for whoever only passes them on."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import orjson

from routing import wording
from routing.explaining import Json
from routing.geo import Ints
from routing.kernels.forms import FORMS, fill_forms, form_of
from routing.kernels.narration import AT_M, CROSSED, DISTANCE_M, DURATION_S, LEVEL, NOTHING, STREET

_BLANK = 987_650  # a form is the JSON of a step that has this, plus its column, in place of each name and figure
_BLANKS = re.compile(rb"98765(\d)")
_words = lru_cache(1 << 12)(wording.step_words)


def _step_json(step: Sequence[int], texts: Any) -> Json:
    turn, kind, street, side, crossed, level, at_m, distance_m, duration_s = step
    words = _words(turn, kind, texts[street], side, None if crossed == NOTHING else texts[crossed], level)
    return {**words, "at_m": at_m, "distance_m": distance_m, "duration_s": duration_s}


class _Forms(NamedTuple):
    """As `fill_forms` takes them. Never edited, so any thread may write with them."""

    rows: Ints
    parts: Ints
    pieces: Ints

    def with_form_of(self, step: Ints) -> "_Forms":
        if self.rows[form := form_of(step)] >= 0:
            return self
        blanks = [column for column in (STREET, CROSSED) if step[column] > 0] + [LEVEL] * (step.item(LEVEL) != NOTHING)
        blanks += AT_M, DISTANCE_M, DURATION_S
        sample = [_BLANK + column if column in blanks else value for column, value in enumerate(step.tolist())]
        text = orjson.dumps(_step_json(sample, {0: ""} | {_BLANK + each: str(_BLANK + each) for each in blanks}))
        split, rows = _BLANKS.split(text), self.rows.copy()
        ends = np.cumsum([len(self.pieces), *map(len, split[::2])])
        rows[form], parts = len(self.parts), np.column_stack((ends[:-1], ends[1:], [*map(int, split[1::2]), -1]))
        return _Forms(rows, np.concatenate((self.parts, parts)), np.append(self.pieces, _bytes(split[::2])))


def _bytes(pieces: list[bytes]) -> Ints:
    return np.frombuffer(bytearray().join(pieces), np.uint8)


class StepWriter:
    """For one map."""

    def __init__(self, texts: list[str]) -> None:
        self.texts, names = texts, [orjson.dumps(text)[1:-1] for text in texts]
        self._names = np.cumsum([0, *map(len, names)]), _bytes(names)
        self._forms = _Forms(np.full(FORMS, -1, np.int32), np.empty((0, 3), np.int64), _bytes([]))

    def written(self, table: Ints) -> bytes:
        while not len(written := fill_forms(table, *self._forms, *self._names)):
            for step in table:
                self._forms = self._forms.with_form_of(step)
        return written.tobytes()


class Steps:
    """Making an object of each step would take longer than finding the route."""

    __slots__ = ("_table", "_writer")

    def __init__(self, table: Ints, writer: StepWriter) -> None:
        self._table, self._writer = table, writer

    def __iter__(self) -> Iterator[Json]:
        return (_step_json(step, self._writer.texts) for step in self._table.tolist())

    def written(self) -> orjson.Fragment:
        return orjson.Fragment(self._writer.written(self._table))
