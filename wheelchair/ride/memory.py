"""The destination of the ride in progress, kept so that a power cut does not end the ride. No position is kept."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from routing.rider import Limits
from wheelchair.settings.files import write_whole

RIDE_FILE = "ride.json"
FORGOTTEN_AFTER_S = 8 * 3600.0


class Intent(BaseModel):
    ends: Annotated[list[tuple[float, float]], Field(min_length=1)]  # (lat, lon) of each stop to come, and the last
    limits: Limits
    via: str | None  # tells the route that was chosen from the others
    started_s: float


def remember(data: Path, intent: Intent | None) -> None:
    with suppress(OSError):  # a full disk must not stop a ride
        (data / RIDE_FILE).unlink(missing_ok=True)
        if intent:
            write_whole(data / RIDE_FILE, intent.model_dump_json().encode())


def recall(data: Path) -> Intent | None:
    try:
        return Intent.model_validate_json((data / RIDE_FILE).read_bytes())
    except (OSError, ValidationError):
        return None
