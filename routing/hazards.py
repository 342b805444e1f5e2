"""Hazards: all that routing knows of what people report."""

import math
from array import array
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from routing.geo import Floats, Ints, Mask, Position, Records


class Place(NamedTuple):
    position: Position
    heading_deg: float | None = None
    level: float | None = None
    stretch: tuple[tuple[float, float], ...] = ()  # (lon, lat) of the way just ahead of the reporter


@dataclass(frozen=True, slots=True)
class Hazard:
    id: str
    kind: str
    place: Place
    probability: float
    blocks: bool
    size: float | None = None  # centimetres of kerb, metres of width or per cent of slope
    thing: int | None = None  # reports of one thing share it, and cost once on a way


PLACE_COLUMNS = ("lat", "lon", "accuracy_m", "heading_deg", "level")
HAZARD = np.dtype(
    [
        *(("number", "i8"), ("version", "i8"), ("id", "S64"), ("kind", "S12"), ("points", "i4")),
        *((name, "f8") for name in (*PLACE_COLUMNS, "size", "probability")),
        *(("thing", "i8"), ("blocks", "?")),
    ],
    align=True,
)
NO_THING = -1
_NO_ROWS, _NO_POINTS = np.empty(0, HAZARD), np.empty((0, 2))


class Hazards(Mapping[int, Hazard]):
    """By their owner's numbers. Never edited, so any thread may read it.

    A city's reports would not fit in memory as objects, so one is made only when a route meets it.
    """

    def __init__(self, rows: Records = _NO_ROWS, points: Floats = _NO_POINTS, version: int = 0) -> None:
        """`points` are the rows' stretches, end to end. A row has the version in which it last changed."""
        self.rows, self.points, self.version = rows, points, version
        self._made: dict[int, Hazard] = {}

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[int]:
        return map(int, self.rows["number"])

    def __getitem__(self, number: int) -> Hazard:
        if number not in self._made:
            slot = self._in_order[0].searchsorted(number)
            if slot == len(self) or self._in_order[0][slot] != number:
                raise KeyError(number)
            row = self._in_order[1][slot]
            _, _, id_, kind, _, lat, lon, accuracy_m, *optional, probability, thing, blocks = self.rows.item(row)
            heading_deg, level, size = (None if math.isnan(each) else each for each in optional)
            stretch = tuple(map(tuple, self.points[self.first_points[row] : self.first_points[row + 1]].tolist()))
            place = Place(Position(lat, lon, accuracy_m), heading_deg, level, stretch)
            thing = None if thing == NO_THING else thing
            self._made[number] = Hazard(id_.decode(), kind.decode(), place, probability, blocks, size, thing)
        return self._made[number]

    def changed(self, changes: Iterable[tuple[int, Hazard | None]]) -> "Hazards":
        """Each is added or replaced. None removes one."""
        numbers, points, version = list[int](), array("d"), self.version + 1

        def rows() -> Iterator[tuple[object, ...]]:
            for number, each in changes:
                numbers.append(number)
                if each:
                    position, heading_deg, level, stretch = each.place
                    points.extend(chain(*stretch))
                    weight = each.probability, NO_THING if each.thing is None else each.thing, each.blocks
                    named = number, version, each.id, each.kind, len(stretch)
                    yield (*named, *position, heading_deg, level, each.size, *weight)

        new = np.fromiter(rows(), HAZARD)
        kept = self.only(~np.isin(self.rows["number"], numbers))
        return Hazards(joined(kept.rows, new), np.vstack((kept.points, np.reshape(points, (-1, 2)))), version)

    def reweighed(self, numbers: Ints, weights: Records) -> "Hazards":
        """These stay where they are, with another `probability`, `thing` and `blocks`."""
        rows, which = joined(self.rows), self._in_order[1][self._in_order[0].searchsorted(numbers)]
        rows["version"][which] = self.version + 1
        for name in ("probability", "thing", "blocks"):
            rows[name][which] = weights[name]
        return Hazards(rows, self.points, self.version + 1)

    def only(self, kept: Mask) -> "Hazards":
        if kept.all():
            return self
        return Hazards(self.rows.compress(kept), self.points[np.repeat(kept, self.rows["points"])], self.version)

    def blocking(self, ids: Set[str]) -> set[str]:
        """Those of them that block."""
        if not ids:
            return set()
        found = self.rows["id"][self.rows["blocks"]]
        return {each.decode() for each in found[np.isin(found, [each.encode() for each in ids])].tolist()}

    @cached_property
    def first_points(self) -> Ints:
        return np.append(0, self.rows["points"].cumsum())

    @cached_property
    def _in_order(self) -> tuple[Ints, Ints]:
        """The numbers, and their rows."""
        order = self.rows["number"].argsort(kind="stable")
        return self.rows["number"][order], order


def joined(*tables: Records) -> Records:
    """As bytes, which is several times faster than field by field."""
    return np.concatenate([table.view("u1") for table in tables]).view(tables[0].dtype)
