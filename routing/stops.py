"""The answers for the parts of a trip with stops become one answer, with one route."""

import numpy as np

from routing.answer import battery_warnings
from routing.explaining import NOTE_KINDS, Json
from routing.phrases import Phrase
from routing.plan import Trip

MOST_STOPS = 8
_SUMMED = ("distance_m", "duration_s", "expected_s", "energy_wh", "return_energy_wh")


def stitched(answers: list[Json], trip: Trip) -> Json:
    """If a part has no route, the answer is that part's, and `leg` says which it is, from 0."""
    whole = {"from": answers[0]["from"], "to": answers[-1]["to"], "via": [each["to"] for each in answers[:-1]]}
    for leg, answer in enumerate(answers):
        if not answer["features"]:
            return answer | whole | {"leg": leg}
    routes = [answer["features"][0] for answer in answers]
    parts = [route["properties"] for route in routes]
    starts_m = np.cumsum([0, *(part["distance_m"] for part in parts[:-1])]).round().astype(int).tolist()
    facts: Json = {name: round(sum(part[name] for part in parts), 1) for name in _SUMMED if name in parts[0]}
    facts |= {name: [] for name in ("steps", "warnings", "lifts", "slope_profile", "differs")}
    for number, (part, start_m) in enumerate(zip(parts, starts_m, strict=True), 1):
        for name in ("steps", "lifts"):
            facts[name] += [each | {"at_m": each["at_m"] + start_m} for each in part[name]]
        if number < len(parts):
            facts["steps"][-1] |= {"instruction": Phrase("Arrive at stop {n}", n=number), "stop": number}
        facts["slope_profile"] += (np.asarray(part["slope_profile"]).reshape(-1, 2) + np.array([start_m, 0])).tolist()
        for warning in (each for each in part["warnings"] if each["kind"] != "battery"):
            facts["warnings"].append(
                warning | {"spans_m": (np.asarray(warning["spans_m"]) + start_m).tolist(), "leg": number - 1}
            )
    spots = [
        spot | {"at_m": spot["at_m"] + start_m}
        for part, start_m in zip(parts, starts_m, strict=True)
        if (spot := part["worst_spot"])
    ]
    unsurveyed_m = sum(part["unsurveyed_share"] * part["distance_m"] for part in parts)
    facts |= {
        "via": None,
        "avoids": next((part["avoids"] for part in parts if part["avoids"]), None),
        "worst_spot": min(spots, key=lambda spot: _gravity_of(spot["kind"]), default=None),
        "unsurveyed_share": round(unsurveyed_m / max(facts["distance_m"], 1), 2),
        "warnings": battery_warnings(trip, facts.get("energy_wh", 0), facts.get("return_energy_wh", 0))
        + facts["warnings"],
    }
    line = {"type": "LineString", "coordinates": np.concatenate([route["geometry"]["coordinates"] for route in routes])}
    return answers[0] | whole | {"features": [{"type": "Feature", "geometry": line, "properties": facts}]}


def _gravity_of(kind: str) -> int:
    """Lower is graver. A report or a slope comes before the map's notes."""
    return next((note for note, name in NOTE_KINDS.items() if name == kind), -1)
