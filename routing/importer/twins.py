"""Finds the pieces of mapped ways that a survey has drawn again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from routing.facts import Facts, Flag, Kind
from routing.geo import Floats, Geometries, Ints
from routing.importer.draft import Way

SAME_WAY_M = 5.0  # two drawings of one way lie no farther apart
SAME_LINE_M = 1.5  # this close, it no longer matters that one calls it a road and the other a path
CLEARLY_NEARER_M = 1.0
PARALLEL = 0.8
NOT_MATCHED = -1


class Pairing(NamedTuple):
    gap_m: float
    way: int
    piece: int
    twin: int
    at_m: float  # along the twin
    length_m: float


def find_twins(
    mapped: Mapping[int, tuple[Floats, Facts]], survey: shapely.STRtree, surveyed: Sequence[Way]
) -> dict[int, Ints]:
    """For each piece of each mapped way, given in metres, the surveyed way that is its other drawing."""
    by_twin: dict[int, list[Pairing]] = defaultdict(list)
    for number, (xy_m, facts) in mapped.items():
        for pairing in _beside(number, xy_m, survey):
            if _may_be_one(facts, surveyed[pairing.twin].facts, pairing.gap_m):
                by_twin[pairing.twin].append(pairing)
    twins = {number: np.full(len(xy_m) - 1, NOT_MATCHED) for number, (xy_m, _) in mapped.items()}
    # A way beside the one that was surveyed, such as the steps to a door, is another way.
    nearest = (one for rivals in by_twin.values() for one in rivals if not any(_hides(other, one) for other in rivals))
    for pairing in sorted(nearest, reverse=True):
        twins[pairing.way][pairing.piece] = pairing.twin
    return twins


def _beside(number: int, xy_m: Floats, survey: shapely.STRtree) -> Iterator[Pairing]:
    middles: Geometries = np.asarray(shapely.points((xy_m[:-1] + xy_m[1:]) / 2))
    piece, twin = survey.query(middles, "dwithin", SAME_WAY_M)
    lines, step = survey.geometries[twin], np.diff(xy_m, axis=0)[piece]
    at_m, length_m = shapely.line_locate_point(lines, middles[piece]), np.hypot(*step.T)
    behind, ahead = (shapely.line_interpolate_point(lines, np.maximum(at_m + step_m, 0)) for step_m in (-2, 2))
    along = shapely.get_coordinates(ahead) - shapely.get_coordinates(behind)
    fits = np.abs((along * step).sum(axis=1)) > PARALLEL * np.hypot(*along.T) * length_m
    # A piece that starts where the surveyed way ends is the next one along, not the same one.
    fits &= (at_m > 0) & (at_m < shapely.length(lines)) | (length_m < 1)
    columns = shapely.distance(middles[piece], lines), piece, twin, at_m, length_m
    for gap_m, *rest in zip(*(column[fits].tolist() for column in columns), strict=True):
        yield Pairing(gap_m, number, *rest)


def _hides(near: Pairing, far: Pairing) -> bool:
    abreast = abs(near.at_m - far.at_m) < (near.length_m + far.length_m) / 2 - 1
    return abreast and near.way != far.way and near.gap_m < far.gap_m - CLEARLY_NEARER_M


def is_street_level(facts: Facts) -> bool:
    return not facts.flags & Flag.OFF_GROUND and facts.kind not in (Kind.STEPS, Kind.LIFT)


def _may_be_one(mapped: Facts, surveyed: Facts, gap_m: float) -> bool:
    if surveyed.lowest_level > mapped.highest_level or surveyed.highest_level < mapped.lowest_level:
        return False
    if mapped.kind >= Kind.SERVICE_ROAD > surveyed.kind and gap_m > SAME_LINE_M:
        return False  # that is the road's sidewalk
    # A survey's sidewalk may run over a bridge, but its footbridge is not the street below.
    underground = Flag.OFF_GROUND | Flag.COVERED
    if mapped.flags & underground == underground and surveyed.kind in (Kind.SIDEWALK, Kind.CROSSING):
        return mapped.kind == surveyed.kind
    return not surveyed.flags & Flag.OFF_GROUND or not is_street_level(mapped)
