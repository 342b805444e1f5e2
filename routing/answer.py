"""A plan as a GeoJSON FeatureCollection: the one answer that the command line and HTTP both give."""

from collections.abc import Callable
from operator import methodcaller

import orjson

from routing import explaining, wording
from routing.blockers import limits_to_pass, needs
from routing.explaining import NOTE_KINDS, Json
from routing.geo import Floats, Position
from routing.kernels.forms import write_line
from routing.kernels.prices import Note
from routing.network import Network
from routing.phrases import Phrase
from routing.plan import Blocker, Gap, Lift, Met, Plan, Route, Trip
from routing.steps import Steps, StepWriter

GAP_WORTH_TELLING_M = 15.0
_written = methodcaller("written")
_UNSURVEYED, _UNKNOWN_HILLS = Note.UNSURVEYED.value, Note.UNKNOWN_HILLS.value


class Coordinates:
    """A route's line. `np.asarray` gives its (lon, lat) rows."""

    __slots__ = ("_line",)

    def __init__(self, line: Floats) -> None:
        self._line = line

    def __array__(self, dtype: None = None, copy: None = None) -> Floats:
        return self._line

    def written(self) -> orjson.Fragment:
        return orjson.Fragment(write_line(self._line).tobytes())


def to_json(answer: Json | list[Json], say: Callable[[Phrase], str] | None = None) -> bytes:
    """`say` puts each phrase in other words."""
    if say is None:
        return orjson.dumps(answer, _written, orjson.OPT_SERIALIZE_NUMPY)

    def reworded(part: Phrase | Steps | Coordinates) -> object:
        return say(part) if isinstance(part, Phrase) else list(part) if isinstance(part, Steps) else part.written()

    return orjson.dumps(answer, reworded, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_PASSTHROUGH_SUBCLASS)


class Writer:
    """Writes the answers for one map. Lines and steps stay arrays, for `to_json` to write directly."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._steps = StepWriter(network.texts)

    def answer(self, plan: Plan) -> Json:
        return {
            "type": "FeatureCollection",
            "features": self.features(plan),
            "blocked_by": [blocker_json(blocker) for blocker in plan.blocked_by],
            "accept": limits_to_pass(plan.blocked_by, plan.trip.limits) if plan.blocked_by else None,
            "from": point_json(plan.trip.start),
            "to": point_json(plan.trip.end),
            "credits": self._network.credits,
        }

    def features(self, plan: Plan) -> list[Json]:
        if not plan.direct:
            return []
        features: list[Json] = []
        of_best = explaining.amounts(plan.routes[0].notes)
        obstacles = explaining.obstacles_avoided(plan.direct)
        for route, via in zip(plan.routes, explaining.via(plan.routes, self._network.texts), strict=True):
            warnings, unsurveyed_m = self._warnings(plan, route)
            troubles = explaining.amounts(route.notes) if features else of_best
            properties = {
                "distance_m": round(10 * route.distance_m) / 10,  # several times as fast as asking for one decimal
                "duration_s": round(10 * route.duration_s) / 10,
                "expected_s": round(10 * (route.duration_s + route.delay_s)) / 10,
                "via": via,
                "differs": explaining.differences(route, troubles, plan.routes[0], of_best) if features else [],
                "avoids": explaining.avoids(route, troubles, plan.direct, obstacles),
                "worst_spot": explaining.worst_spot(route),
                "unsurveyed_share": min(1.0, round(100 * unsurveyed_m / max(route.distance_m, 1)) / 100),
                "slope_profile": route.slopes,
                "lifts": [
                    {**point_json(at), "at_m": round(at_m), "essential": needed} for at_m, at, needed in route.lifts
                ],
                "steps": Steps(route.steps, self._steps),
                "warnings": warnings,
            }
            if plan.trip.limits.battery_wh:
                properties |= {
                    "energy_wh": round(route.energy_wh, 1),
                    "return_energy_wh": round(route.return_energy_wh, 1),
                }
            geometry = {"type": "LineString", "coordinates": Coordinates(route.line)}
            features.append({"type": "Feature", "geometry": geometry, "properties": properties})
        return features

    def _warnings(self, plan: Plan, route: Route) -> tuple[list[Json], int]:
        """The warnings, gravest first, and the route's unsurveyed metres."""
        warnings = battery_warnings(plan.trip, route.energy_wh, route.return_energy_wh) if route.energy_wh else []
        warnings += map(_hazard_warning, route.hazards)
        for gap, which, at_m in ((plan.start_gap, "first", 0), (plan.end_gap, "last", route.distance_m)):
            if gap.blockers or gap.metres >= GAP_WORTH_TELLING_M:
                warnings.append(_gap_warning(gap, which, round(at_m)))
        if route.lifts:
            warnings += [_lift_warning(lift) for lift in route.lifts if lift.is_essential]
        unsurveyed_m, spans = 0, route.spans.tolist()
        for bit, first, end, metres in route.notes.tolist():
            if bit == _UNSURVEYED:
                unsurveyed_m = metres
                continue
            if bit == _UNKNOWN_HILLS and not self._network.has_elevation:
                text = wording.NO_ELEVATION
            else:
                text = wording.warning_text(bit, *((1, metres) if bit in wording.BY_LENGTH else (end - first, 0)))
            warnings.append(
                {
                    "kind": NOTE_KINDS[bit],
                    "text": text,
                    "each": wording.spot_text(bit),
                    "spans_m": spans[first:end],
                }
            )
        return warnings, unsurveyed_m


def point_json(position: Position) -> Json:
    point = {"lat": round(position.lat * 1e7) / 1e7, "lon": round(position.lon * 1e7) / 1e7}
    return point | {"accuracy_m": position.accuracy_m} if position.accuracy_m else point


def blocker_json(blocker: Blocker) -> Json:
    found = {"kind": blocker.kind, "text": _blocker_text(blocker).capitalised(), **point_json(blocker.position)}
    if blocker.limit:
        found |= {"limit": blocker.limit, "needs": needs(blocker)}
    if blocker.hours:
        found["opening_hours"] = blocker.hours
    if blocker.hazard:
        found["post"] = blocker.hazard.id
    return found


def _blocker_text(blocker: Blocker) -> Phrase:
    if blocker.hazard:
        return wording.hazard_text(blocker.kind)
    return wording.obstacle_text(blocker.kind, blocker.limit and needs(blocker), blocker.step_count)


def _hazard_warning(met: Met) -> Json:
    return {
        "kind": "report",
        "text": wording.hazard_text(met.hazard.kind).capitalised(),
        "spans_m": [[round(met.at_m)] * 2],
        "post": met.hazard.id,
        "genre": met.hazard.kind,
        "probability": round(met.probability, 3),
    }


def _lift_warning(lift: Lift) -> Json:
    return {"kind": "essential_lift", "text": wording.ESSENTIAL_LIFT, "spans_m": [[round(lift.at_m)] * 2]}


def battery_warnings(trip: Trip, there_wh: float, back_wh: float) -> list[Json]:
    left_wh = trip.limits.usable_wh(100 if trip.battery_pct is None else trip.battery_pct)
    if there_wh + back_wh <= left_wh:
        return []
    text = wording.battery_text(there_wh + back_wh, left_wh, gets_there=there_wh <= left_wh)
    return [{"kind": "battery", "text": text, "spans_m": [[0, 0]]}]


def _gap_warning(gap: Gap, which: str, at_m: int) -> Json:
    first = gap.blockers[0] if gap.blockers else None
    text = wording.gap_text(which, gap.metres, first and first.kind, first and _blocker_text(first))
    blocked_by = [blocker_json(blocker) for blocker in gap.blockers]
    return {"kind": f"{which}_metres", "text": text, "spans_m": [[at_m, at_m]], "blocked_by": blocked_by}
