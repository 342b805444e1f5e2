"""What one rider has chosen on the screen: how they use it, whom to call, and their own limits."""

import hashlib
import hmac
import secrets
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from wheelchair.settings.files import read_model
from wheelchair.settings.languages import Units

PREFERENCES_FILE = "rider.json"

Words = Annotated[str, Field(max_length=60)]


class Preferences(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    is_set_up: bool = Field(default=False, description="Until then, the page asks its first questions.")
    name: Words = ""
    contact_name: Words = ""
    contact_phone: Words = ""
    units: Units = "metric"
    theme: Literal["auto", "day", "night"] = "auto"
    side: Literal["right", "left"] = "right"
    control_mm: Literal[20, 30] = 20
    text_pct: Literal[100, 150, 200] = 100
    input: Literal["touch", "keys", "one-switch", "two-switches", "dwell"] = "touch"
    speak_labels: bool = False
    repeat_s: Annotated[float, Field(ge=0, le=2, description="A second touch or press this soon is ignored.")] = 0.5
    hold_s: Annotated[float, Field(ge=0, le=1, description="A shorter touch or press is ignored.")] = 0.0
    scan_s: Annotated[float, Field(ge=0.5, le=5)] = 1.5
    dwell_s: Annotated[float, Field(ge=0.3, le=4)] = 1.0


class Rider(Preferences):
    """With what a PIN guards."""

    limits: dict[str, Any] = {}  # lines that differ from the profile's
    pushed_until_s: float = 0.0
    pin: str = ""  # salt and hash

    def is_pin(self, pin: str) -> bool:
        return hmac.compare_digest(self.pin, hashed(pin, self.pin.partition(":")[0]))


def hashed(pin: str, salt: str = "") -> str:
    salt = salt or secrets.token_hex(8)
    return f"{salt}:{hashlib.pbkdf2_hmac('sha256', pin.encode(), salt.encode(), 10_000).hex()}"


def load_rider(data: Path) -> Rider:
    return read_model(data / PREFERENCES_FILE, Rider)
