"""What requests may hold. A name that is not listed here is refused, so a misspelt one cannot pass unnoticed."""

from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from routing.geo import Position, checked_position
from routing.hazards import Place
from routing.plan import MOST_ROUTES
from routing.stops import MOST_STOPS
from routing.timetable import checked_time
from wheelchair.store.bodies import (
    LONGEST_STRETCH,
    Accuracy,
    Details,
    FlagReason,
    Genre,
    Heading,
    Level,
    Line,
    VoteValue,
)
from wheelchair.sync.wire import LONGEST_INVITE

Degrees = Annotated[float, Field(ge=-180, le=180)]
When = Annotated[datetime, AfterValidator(checked_time)]
Pin = Annotated[str, Field(pattern=r"^([0-9]{4,8})?$")]
Latitude = Annotated[float, Field(ge=-90, le=90)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Point(Request):
    lat: float
    lon: float
    accuracy_m: Accuracy = Field(0, description="With none, the point is exact.")

    def position(self) -> Position:
        return checked_position(self.lat, self.lon, self.accuracy_m)


class End(Point):
    name: Line = Field("", description="For the list of recent places.")


class RouteRequest(Request):
    start: Point | None = Field(None, alias="from", description="The current fix by default.")
    end: End = Field(alias="to")
    via: list[End] = Field([], max_length=MOST_STOPS, description="Stops on the way. There is then one route.")
    profile: str | None = Field(None, description="The rider's own by default.")
    limits: dict[str, Any] = Field({}, description="Lines of the profile to change for this request.")
    count: int = Field(MOST_ROUTES, ge=1, description=f"At most {MOST_ROUTES} routes are offered.")
    at: When | None = Field(None, description="When the trip starts, for opening hours. With no zone, the map's own.")
    battery_pct: float | None = Field(None, ge=0, le=100, description="With none, the chair's own word, or else full.")


class RideRequest(RouteRequest):
    choice: int = Field(0, ge=0, description="Which route of the answer to the same request.")
    distance_m: float | None = Field(None, description="Its length. If that has changed since, no ride starts.")
    pin: Pin = Field("", description="If the rider has one, `profile` and `limits` need it.")


class Placed(Request, Details):
    lat: float | None = Field(None, description="With no lat and lon, a new post is put where the chair is.")
    lon: float | None = None
    accuracy_m: Accuracy = Field(0, description="With none, the position is exact.")
    heading_deg: Heading | None = None
    level: Level | None = None
    stretch: list[tuple[Degrees, Latitude]] = Field(
        [], max_length=LONGEST_STRETCH, description="The way just ahead, as [lon, lat] points."
    )

    @model_validator(mode="after")
    def _has_both_or_neither(self) -> Self:
        if (self.lat is None) != (self.lon is None):
            raise ValueError("give both lat and lon, or neither")
        return self

    def place(self) -> Place | None:
        if self.lat is None or self.lon is None:
            return None
        return Place(
            checked_position(self.lat, self.lon, self.accuracy_m), self.heading_deg, self.level, tuple(self.stretch)
        )


class PostRequest(Placed):
    genre: Genre

    def details(self) -> Details:
        return Details(**self.model_dump(include=set(Details.model_fields), exclude_unset=True))


class CorrectionRequest(Placed):
    genre: Genre | None = None

    @model_validator(mode="after")
    def _moves_whole(self) -> Self:
        if self.lat is None and self.model_fields_set & {"accuracy_m", "heading_deg", "stretch"}:
            raise ValueError("give lat and lon with the other parts of a place")
        return self

    def changes(self) -> dict[str, Any]:
        return self.model_dump(include={"genre", "level", *Details.model_fields}, exclude_unset=True)


class VoteRequest(Request):
    value: VoteValue


class FlagRequest(Request):
    reason: FlagReason


class SwitchRequest(Request):
    on: bool


class JoinRequest(Request):
    invite: Annotated[str, Field(max_length=LONGEST_INVITE)] | None = None


class AnswerRequest(Request):
    value: VoteValue | None = Field(description="Null puts the question away.")


class SpeechRequest(Request):
    muted: bool


class TrackRequest(Request):
    recording: bool


FIELD_NAMES = [
    field.alias or name for model in (Point, RideRequest, PostRequest) for name, field in model.model_fields.items()
]
