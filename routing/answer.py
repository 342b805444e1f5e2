"""A plan as a GeoJSON FeatureCollection: the one answer that the command line and HTTP both give."""

from functools import lru_cache
from typing import Any

import orjson

from routing import wording
from routing.costs import Note
from routing.geo import Position
from routing.kernels.narration import NOTHING
from routing.network import Network
from routing.plan import Blocker, Gap, Met, Plan, Route

Json = dict[str, Any]

GAP_WORTH_TELLING_M = 15.0
PHRASES_KEPT = 1 << 14
_NOTE_KINDS = {note.value: note.name.lower() for note in Note}


def to_json(answer: Json) -> bytes:
    return orjson.dumps(answer, option=orjson.OPT_SERIALIZE_NUMPY)


class Writer:
    """Writes the answers for one map. Lines stay arrays, for `to_json` to write directly."""

    def __init__(self, network: Network) -> None:
        self._names, self._credits = network.names, network.credits
        self._phrase = lru_cache(PHRASES_KEPT)(self._new_phrase)

    def answer(self, plan: Plan) -> Json:
        return {
            "type": "FeatureCollection",
            "features": [self.feature(plan, route) for route in plan.routes],
            "blocked_by": [blocker_json(blocker) for blocker in plan.blocked_by],
            "from": point_json(plan.start),
            "to": point_json(plan.end),
            "credits": self._credits,
        }

    def feature(self, plan: Plan, route: Route) -> Json:
        phrase, spans = self._phrase, route.spans
        steps = [
            {
                **phrase(turn, kind, street, side, crossed, level),
                "at_m": at_m,
                "distance_m": metres,
                "duration_s": seconds,
            }
            for turn, kind, street, side, crossed, level, at_m, metres, seconds in route.steps.tolist()
        ]
        warnings = [_hazard_warning(met) for met in route.hazards]
        warnings += _gap_warnings(plan.start_gap, "first", 0) + _gap_warnings(
            plan.end_gap, "last", round(route.distance_m)
        )
        warnings += [
            {"kind": _NOTE_KINDS[bit], "text": _warning_text(bit, end - first, metres), "spans_m": spans[first:end]}
            for bit, first, end, metres in route.notes.tolist()
        ]
        return {
            "type": "Feature",
            "geometry": {"type": "LineString", "coordinates": route.line},
            "properties": {
                "distance_m": round(route.distance_m, 1),
                "duration_s": round(route.duration_s, 1),
                "expected_s": round(route.duration_s + route.delay_s, 1),
                "steps": steps,
                "warnings": warnings,
            },
        }

    def _new_phrase(self, turn: int, kind: int, street: int, side: int, crossed: int, level: int) -> Json:
        crossed_name = None if crossed == NOTHING else self._names[crossed]
        return wording.step_words(turn, kind, self._names[street], side, crossed_name, level)


_warning_text = lru_cache(PHRASES_KEPT)(wording.warning_text)


def point_json(position: Position) -> Json:
    point = {"lat": round(position.lat, 7), "lon": round(position.lon, 7)}
    return point | {"accuracy_m": position.accuracy_m} if position.accuracy_m else point


def blocker_json(blocker: Blocker) -> Json:
    found = {"kind": blocker.kind, "text": wording.capitalised(_blocker_text(blocker)), **point_json(blocker.position)}
    if blocker.limit:
        found |= {"limit": blocker.limit, "needs": "avoid" if blocker.measure is None else blocker.measure}
    if blocker.hazard:
        found["post"] = blocker.hazard.id
    return found


def _blocker_text(blocker: Blocker) -> str:
    if blocker.hazard:
        return wording.hazard_text(blocker.kind)
    return wording.obstacle_text(blocker.kind, blocker.measure, blocker.step_count)


def _hazard_warning(met: Met) -> Json:
    return {
        "kind": "report",
        "text": wording.capitalised(wording.hazard_text(met.hazard.kind)),
        "spans_m": [[round(met.at_m)] * 2],
        "post": met.hazard.id,
        "genre": met.hazard.kind,
        "probability": round(met.probability, 3),
    }


def _gap_warnings(gap: Gap, which: str, at_m: int) -> list[Json]:
    if not gap.blockers and gap.metres < GAP_WORTH_TELLING_M:
        return []
    if gap.blockers:
        text = f"The {which} {max(1, round(gap.metres))} m are not step-free: {_blocker_text(gap.blockers[0])}"
    else:
        text = f"The {which} {round(gap.metres)} m are on no mapped way"
    blocked_by = [blocker_json(blocker) for blocker in gap.blockers]
    return [{"kind": f"{which}_metres", "text": text, "spans_m": [[at_m, at_m]], "blocked_by": blocked_by}]
