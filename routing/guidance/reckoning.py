"""The chair's wheels carry the last fix on, with an error that grows as they go."""

import math
from typing import NamedTuple

from routing.geo import Position, metres_per_degree

SLIP = 0.05  # of the distance, lost to the wheels' slip and wear
FIRST_HEADING_ERROR_DEG = 10.0
TURN_ERROR = 0.1  # of each turn
HEADING_DRIFT_DEG_PER_M = 0.1


class Reckoning(NamedTuple):
    position: Position
    heading_deg: float | None  # that the chair faces
    heading_error_deg: float = FIRST_HEADING_ERROR_DEG


def rolled(before: Reckoning, metres: float, turn_deg: float) -> Reckoning:
    """With no heading, the position stays and the whole distance becomes error."""
    lat, lon, accuracy_m = before.position
    if before.heading_deg is None:
        return before._replace(position=Position(lat, lon, accuracy_m + abs(metres)))
    error_deg = min(90.0, before.heading_error_deg + TURN_ERROR * abs(turn_deg) + HEADING_DRIFT_DEG_PER_M * abs(metres))
    midway, (east_m, north_m) = math.radians(before.heading_deg + turn_deg / 2), metres_per_degree(lat).tolist()
    accuracy_m += abs(metres) * math.hypot(SLIP, math.sin(math.radians(error_deg)))
    position = Position(lat + metres * math.cos(midway) / north_m, lon + metres * math.sin(midway) / east_m, accuracy_m)
    return Reckoning(position, (before.heading_deg + turn_deg) % 360, error_deg)
