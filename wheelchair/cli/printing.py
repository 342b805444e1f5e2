"""Routes and places in words, for a terminal."""

import re
from collections.abc import Iterator

from routing.explaining import Json

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a stranger's text must not steer the terminal


def to_text(answer: Json) -> bytes:
    lines = _routes(answer["features"]) if answer["features"] else _no_route(answer)
    return "\n".join(lines).encode()


def _no_route(answer: Json) -> Iterator[str]:
    yield answer.get("error", "No route. In the way:")
    yield from (f"  {blocker['text']} at {blocker['lat']},{blocker['lon']}" for blocker in answer["blocked_by"])
    if changes := answer.get("accept"):
        yield "To accept that for this trip, add: " + " ".join(
            f"--limit {name}={value}" for name, value in changes.items()
        )


def _routes(features: list[Json]) -> Iterator[str]:
    for number, feature in enumerate(features, 1):
        route = feature["properties"]
        via = f" via {route['via']}" if route["via"] else ""
        energy = f", {route['energy_wh']:.0f} Wh" if "energy_wh" in route else ""
        yield f"Route {number}{via}: {max(1, round(route['duration_s'] / 60))} min, {route['distance_m']:.0f} m{energy}"
        if route["differs"]:
            yield f"  Against route 1: {'; '.join(route['differs'])}"
        if route["avoids"]:
            yield f"  {route['avoids']['text']}"
        if worst := route["worst_spot"]:
            yield f"  Worst spot, after {worst['at_m']} m: {worst['text']}"
        yield f"  {route['unsurveyed_share']:.0%} of it is unsurveyed"
        yield from (f"  ! {warning['text']}" for warning in route["warnings"])
        yield from (f"  {step['at_m']:>6} m  {step['instruction']}" for step in route["steps"])
        yield ""


def places_text(places: list[Json]) -> bytes:
    lines = []
    for number, place in enumerate(places, 1):
        ride = (
            f", {max(1, round(place['duration_s'] / 60))} min, {place['distance_m']:.0f} m"
            if place["duration_s"] is not None
            else ""
        )
        lines.append(f"{number}. {place['name']} ({place['label'].lower()}){ride}, at {place['lat']},{place['lon']}")
        said = (
            place["address"] != place["name"] and place["address"],
            "; ".join(place["reasons"]),
            place["unknown"] and "Unknown: " + "; ".join(place["unknown"]),
        )
        lines += [f"   {each}" for each in said if each]
    return "".join(f"{_CONTROLS.sub(' ', line)}\n" for line in lines).encode()
