"""A place, as the command and HTTP both give it."""

from routing.explaining import Json
from routing.geo import Position, apart_m
from wheelchair.places.judging import credibility
from wheelchair.places.kinds import kind_name
from wheelchair.places.ranking import Found


def place_json(found: Found, start: Position) -> Json:
    """`lat` and `lon` are where a route should end: at an accessible entrance, if one is known."""
    (known, way, verdict), place = found, found.known.place
    doors = [Position(*door) for door in place.entrances]
    end = way.to if way else min(doors, key=lambda door: apart_m(door, start), default=place.position)
    route = way and way.plan.routes[0]
    label = kind_name(place.kind, place.genre).capitalised()
    return {
        "id": place.id,
        "name": place.name or place.address or label,
        "kind": place.kind,
        "label": label,
        "genre": place.genre or None,
        "lat": end.lat,
        "lon": end.lon,
        "at_entrance": bool(doors),
        **{name: getattr(place, name) or None for name in ("address", "comment", "floor", "hours", "access")},
        "facilities": place.facilities,
        "credibility": round(credibility(known), 3) if known.posts else None,
        "posts": [post_id for post_id, *_ in known.posts],
        "straight_m": round(apart_m(start, end)),
        "distance_m": route and round(route.distance_m, 1),
        "duration_s": route and round(route.duration_s, 1),
        "usable": verdict.is_usable,
        "reasons": verdict.reasons,
        "unknown": verdict.unknown,
    }
