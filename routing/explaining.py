"""Why a route goes as it does: its worst spot, what it avoids, and how it differs from the best."""

from typing import Any

from routing import wording
from routing.geo import Ints
from routing.kernels.narration import main_street
from routing.kernels.prices import Note
from routing.obstacles import OBSTACLE_KINDS
from routing.phrases import Phrase, length, recalled
from routing.plan import Direct, Route

Json = dict[str, Any]
Amounts = dict[int, tuple[int, int]]  # for each kind of trouble: how many, and their metres

NOTE_KINDS = {note.value: note.name.lower() for note in Note}
NOTICEABLE_M = 15.0
NOTICEABLE_S = 45.0
MOST_NAMED = 2
REPORT_GRAVITY = 0.6  # and more with its probability
_STEEP = (Note.STEEP.value, Note.MAYBE_TOO_STEEP.value)
_HARDLY_BARRIERS = {OBSTACLE_KINDS.index(kind) for kind in ("no_entry", "one_way")}


def worst_spot(route: Route) -> Json | None:
    note, gravity, at_m, lon, lat, grade_pct = route.worst
    met = max(route.hazards, key=lambda each: each.probability) if route.hazards else None
    if met and REPORT_GRAVITY + 0.4 * met.probability > gravity:
        kind, text, at_m = "report", wording.hazard_text(met.hazard.kind).capitalised(), met.at_m
        lat, lon = (round(degrees, 7) for degrees in met.hazard.place.position[:2])
    elif note < 0:
        return None
    else:
        kind, text = NOTE_KINDS[note], wording.slope_text(grade_pct) if note in _STEEP else wording.spot_text(note)
    return {"kind": kind, "text": text, "at_m": round(at_m), "lat": lat, "lon": lon}


def obstacles_avoided(direct: Direct) -> list[Json]:
    """Those on the direct way, which no route of the trip meets."""
    found = []
    for number, count, steps, lon, lat in direct.obstacles.tolist():
        if number not in _HARDLY_BARRIERS:
            kind = OBSTACLE_KINDS[int(number)]
            found.append(
                {"kind": kind, "text": wording.avoided_text(kind, int(count), int(steps)), "lat": lat, "lon": lon}
            )
    return found


def amounts(notes: Ints) -> Amounts:
    return {note: (end - first, metres) for note, first, end, metres in notes.tolist() if note in wording.TROUBLES}


def _more_in(one: Amounts, other: Amounts) -> list[int]:
    """The troubles that one way has noticeably more of, gravest first."""
    return [
        note
        for note, (count, metres) in one.items()
        if note not in other
        or (metres > 1.5 * other[note][1] + NOTICEABLE_M if note in wording.BY_LENGTH else count > other[note][0])
    ]


def avoids(route: Route, troubles: Amounts, direct: Direct, obstacles: list[Json]) -> Json | None:
    things = obstacles
    if direct.hazards:
        met = {each.hazard.id for each in route.hazards}
        reports = (each.hazard for each in direct.hazards if each.hazard.id not in met)
        things = [
            {"kind": "report", "text": wording.hazard_text(each.kind), "post": each.id} for each in reports
        ] + things
    if not things:
        spared = _more_in(amounts(direct.notes), troubles)
        things = [{"kind": NOTE_KINDS[note], "text": wording.TROUBLES[note]} for note in spared]
    if not things:
        return None
    extra_m = max(0, round(route.distance_m - direct.distance_m))
    named = [*{thing["text"]: None for thing in things}][:3]  # a third is only "more"
    return {
        "text": wording.avoids_text(round(extra_m, -1) if extra_m >= NOTICEABLE_M else 0, *named),
        "extra_m": extra_m,
        "things": things,
    }


def via(routes: list[Route], texts: list[str]) -> list[str | None]:
    """For each route, the named street that it follows for longest and no better route is known by."""
    taken: list[str | None] = []
    best = previous = routes[0].steps[:0]
    for route in routes:
        name = texts[main_street(route.steps, best, previous)]
        taken.append(name if name and name not in taken else None)
        best, previous = routes[0].steps, route.steps
    return taken


def differences(route: Route, troubles: Amounts, best: Route, of_best: Amounts) -> list[Phrase]:
    """How an alternative differs from the best route, the good before the bad."""
    spared = [wording.TROUBLES[note] for note in _more_in(of_best, troubles)[:MOST_NAMED]]
    if best.hazards and not route.hazards:
        spared.insert(0, wording.hazard_text(best.hazards[0].hazard.kind))
    said = [recalled("avoids {thing}", thing=thing) for thing in spared]
    if abs(later_s := route.duration_s - best.duration_s) >= NOTICEABLE_S:
        said.append(recalled("{n} min slower" if later_s > 0 else "{n} min quicker", n=round(abs(later_s) / 60)))
    elif abs(farther_m := route.distance_m - best.distance_m) >= NOTICEABLE_M:
        said.append(recalled("{length} longer" if farther_m > 0 else "{length} shorter", length=length(abs(farther_m))))
    said += [
        recalled("adds {thing}", thing=wording.TROUBLES[note]) for note in _more_in(troubles, of_best)[:MOST_NAMED]
    ]
    if route.hazards and not best.hazards:
        said.append(recalled("passes {thing}", thing=wording.hazard_text(route.hazards[0].hazard.kind)))
    return said or [recalled("as quick, by other streets")]
