"""What a record says. Coordinates are whole numbers, so that every language writes the same bytes."""

import hashlib
import zlib
from typing import Annotated, Literal, get_args

import orjson
from pydantic import BaseModel, ConfigDict, Field

BarrierGenre = Literal["steps", "kerb", "slope", "narrow", "surface", "no-sidewalk", "obstacle", "works", "lift-out"]
FacilityGenre = Literal["toilet", "lift", "ramp", "entrance", "parking", "charging"]
PlaceGenre = Literal["food", "shop", "sight", "other"]
Genre = Literal[BarrierGenre, FacilityGenre, PlaceGenre]
GENRES: tuple[str, ...] = get_args(Genre)
BARRIER_GENRES: tuple[str, ...] = get_args(BarrierGenre)

# What a place has, and what is known of a toilet. One that a post leaves out is unknown.
Facility = Literal["parking", "lift", "toilet", "chair_fits", "needs_key", "ostomate", "baby_change", "adult_change"]
Access = Literal["public", "customers", "private"]

FlagReason = Literal["offensive", "personal", "spam", "photo"]
VoteValue = Literal["yes", "so-so", "no"]
VOTE_NUMBERS = {"yes": 1, "so-so": 0, "no": -1}

E7 = 10_000_000  # units in a degree
LONGEST_COMMENT = 2000
LONGEST_LINE = 500  # of a name, hours or a credit
LONGEST_STRETCH = 32  # points
MOST_PHOTOS = 4

LatE7 = Annotated[int, Field(ge=-90 * E7, le=90 * E7)]
LonE7 = Annotated[int, Field(ge=-180 * E7, le=180 * E7)]
Comment = Annotated[str, Field(max_length=LONGEST_COMMENT)]
Line = Annotated[str, Field(max_length=LONGEST_LINE)]
HEX_32 = "[0-9a-f]{64}"
Hex32 = Annotated[str, Field(pattern=f"^{HEX_32}$")]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Accuracy = Annotated[float, Field(ge=0, le=100)]
Heading = Annotated[float, Field(ge=0, le=360)]
Level = Annotated[float, Field(ge=-20, le=200)]
Measure = Annotated[float, Field(ge=0, le=100)]


class Body(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    time_s: Annotated[int, Field(ge=0, lt=1 << 40)]
    time_is_guess: bool = False  # written before GPS or the network had given the date; a later revision repairs it


class Source(BaseModel, frozen=True):
    """Where an imported post came from."""

    name: Line
    id: Line  # there
    credit: Line = ""
    dated: bool = False  # else the post's time is that of the import
    agree: Count = 0  # people there
    disagree: Count = 0


class Details(BaseModel):
    """What an author may say of a thing, besides its genre and its place."""

    comment: Comment = ""
    name: Line = ""
    measure: Measure | None = Field(
        default=None, description="A kerb's centimetres, a width's metres or a slope's per cent."
    )
    facilities: dict[Facility, bool] = Field(default={}, description="One that is left out is unknown.")
    floor: Line = Field(default="", description="As the building names it.")
    hours: Line = Field(default="", description="In words.")
    opening_hours: Line = Field(default="", description="In OpenStreetMap's syntax.")
    access: Access | None = None
    private: bool = Field(default=False, description="Only for the rider: it never leaves the chair.")


class Sighting(BaseModel):
    """The part of a post that bears on routes."""

    genre: Genre
    measure: Measure | None = None
    lat_e7: LatE7
    lon_e7: LonE7
    accuracy_m: Accuracy = 0
    heading_deg: Heading | None = None
    level: Level | None = None
    stretch_e7: Annotated[tuple[tuple[LonE7, LatE7], ...], Field(max_length=LONGEST_STRETCH)] = ()


class PostBody(Sighting, Body, Details):
    photos: Annotated[tuple[Hex32, ...], Field(max_length=MOST_PHOTOS)] = ()  # the SHA-256 of each
    source: Source | None = None

    @property
    def variety(self) -> int:
        """Neighbouring posts of one genre are about different things if this differs: the floor, and a place's name."""
        name = self.name.strip().casefold() if self.genre in get_args(PlaceGenre) else ""
        return round(self.level or 0) % 256 + 256 * (zlib.crc32(name.encode()) % 251)

    @property
    def gist(self) -> str:
        """A hash of what the post claims. A vote names it, so that an author cannot carry votes to another claim."""
        place = self.lat_e7, self.lon_e7, float(self.accuracy_m), self.heading_deg, self.level, self.stretch_e7
        return hashlib.sha256(orjson.dumps([self.genre, self.measure, *place])).hexdigest()[:16]


class VoteBody(Body):
    value: VoteValue
    about: Annotated[str, Field(max_length=16)] | None = None  # the post's gist; with none, whatever it says
    private: bool = False


class FollowBody(Body):
    """It says only that the follow is in force. Its date would tell others nothing that they need."""

    time_s: Literal[0] = 0


class FlagBody(Body):
    """For a hub's moderators, who alone read it."""

    time_s: Literal[0] = 0
    reason: FlagReason


def shared_time_s(now_s: float) -> int:
    """The hour, and no more: exact times would let a reader follow a rider from post to post."""
    return int(now_s // 3600 * 3600)
