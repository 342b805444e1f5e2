"""Names what closes a way, and the limits that would open it."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from pydantic import ValidationError

from routing.costing import Conditions
from routing.facts import Surface
from routing.geo import Position, Records
from routing.kernels.tracing import point_at, trace
from routing.network import EDGE
from routing.obstacles import Obstacle
from routing.plan import Blocker, Met
from routing.rider import Limits

_SHUT, _EDGE_FIELDS = Obstacle("closed", np.ones(0, np.bool_)), EDGE.names or ()
_KERB_LIMITS = ("max_kerb_up_cm", "max_kerb_down_cm")
_HILL_PLACES = {
    ("uphill", 0): "hill_up",
    ("uphill", 1): "hill_down",
    ("downhill", 0): "hill_down",
    ("downhill", 1): "hill_up",
}


def blockers_on(conditions: Conditions, texts: list[str], met: list[Met], legs: Records) -> list[Blocker]:
    """What closes these legs, in the order in which a rider would meet it."""
    if not len(legs):
        return []
    found: dict[object, tuple[float, Blocker]] = {}
    for identity, at_m, blocker in _mapped(conditions, texts, legs):
        first_m, earlier = found.get(identity, (at_m, blocker))
        found[identity] = first_m, max(earlier, blocker, key=_severity)
    for hazard, at_m, _, blocks in met:
        if blocks:
            found[hazard.id] = at_m, Blocker(hazard.kind, Position(*hazard.place.position[:2]), hazard=hazard)
    return [blocker for _, blocker in sorted(found.values(), key=lambda pair: pair[0])]


def _mapped(conditions: Conditions, texts: list[str], legs: Records) -> Iterator[tuple[object, float, Blocker]]:
    """Each reason on each closed leg, with what makes it one barrier with others, and its distance along the legs."""
    graph, (closed_edges, reasons) = conditions.costing.graph, conditions.costing.reasons
    closed = (conditions.costs.of_map[legs["arc"]] == np.inf).nonzero()[0].tolist()
    line, along_m = trace(graph, legs)
    start_m = [0.0, *(legs["to_m"] - legs["from_m"]).cumsum().tolist()]
    # Closed legs that follow one another for one reason are one barrier, however the map cuts them up.
    last_run: dict[str, tuple[float, int]] = {}
    for leg in closed:
        arc, from_m, _ = legs.item(leg)
        edge, backward = dict(zip(_EDGE_FIELDS, graph.edges.item(arc >> 1), strict=True)), arc & 1
        row, is_mapped = closed_edges.searchsorted(arc >> 1), conditions.costing.cost.item(arc) == np.inf
        found = [reason for reason in reasons if is_mapped and reason.closed.item(row, -backward)]
        for reason in (*found, _SHUT) if edge["hours"] in conditions.closed else found:
            at_m = start_m[leg]
            if (hill := _HILL_PLACES.get((reason.kind, backward))) and edge[f"{hill}_pct"] > 0:
                steepest_m = edge["length_m"] - edge[f"{hill}_at_m"] if backward else edge[f"{hill}_at_m"]
                at_m = min(max(at_m + steepest_m - from_m, at_m), start_m[leg + 1])
            number = None if reason.measure is None else round(float(reason.measure.item(row, -backward)), 3)
            measure = Surface(int(number)).name.lower() if number and reason.kind == "surface" else number
            (lon, lat), hours = point_at(line, along_m, at_m), texts[edge["hours"]] if reason is _SHUT else ""
            blocker = Blocker(reason.kind, Position(lat, lon), reason.limit, measure, edge["step_count"], hours=hours)
            until_m, run = last_run.get(reason.kind, (-1.0, leg))
            run = run if start_m[leg] <= until_m else leg
            last_run[reason.kind] = start_m[leg + 1], run
            yield (reason.kind, run), start_m[leg], blocker
            if reason.limit is None:
                break


def _severity(blocker: Blocker) -> float:
    if isinstance(blocker.measure, str):
        return Surface[blocker.measure.upper()]
    return (blocker.measure or blocker.step_count) * (-1 if blocker.kind == "narrow" else 1)


def needs(blocker: Blocker) -> float | str:
    """The value of its limit at which a blocker can be passed."""
    if isinstance(blocker.measure, float):
        return (
            math.floor(100 * blocker.measure + 1e-6) / 100
            if blocker.kind == "narrow"
            else math.ceil(10 * blocker.measure - 1e-6) / 10
        )
    return blocker.measure or "avoid"


def limits_to_pass(blockers: Sequence[Blocker], limits: Limits) -> dict[str, Any] | None:
    """The changes that would open the way for one trip. None if no setting can."""
    changes: dict[str, Any] = {}
    for blocker in sorted(blockers, key=_severity):
        if blocker.limit is None:
            return None
        changes[blocker.limit] = needs(blocker)
        if blocker.kind == "kerb":  # which way it faces may not be known
            changes |= {name: needs(blocker) for name in _KERB_LIMITS if getattr(limits, name) < blocker.measure}
    try:
        Limits.model_validate(limits.model_dump() | changes)
    except ValidationError:
        return None
    return changes or None
