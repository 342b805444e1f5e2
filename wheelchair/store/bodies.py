"""What a record says. Coordinates are whole numbers, so that every language writes the same bytes."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

BarrierGenre = Literal["steps", "kerb", "slope", "narrow", "surface", "no-sidewalk", "obstacle", "works", "lift-out"]
FacilityGenre = Literal["toilet", "lift", "ramp", "entrance", "parking", "charging"]
PlaceGenre = Literal["food", "shop", "sight", "other"]
Genre = Literal[BarrierGenre, FacilityGenre, PlaceGenre]
GENRES: tuple[str, ...] = get_args(Genre)
BARRIER_GENRES: tuple[str, ...] = get_args(BarrierGenre)

VoteValue = Literal["yes", "so-so", "no"]
VOTE_NUMBERS = {"yes": 1, "so-so": 0, "no": -1}

E7 = 10_000_000  # units in a degree
LONGEST_COMMENT = 2000
LONGEST_STRETCH = 32  # points

LatE7 = Annotated[int, Field(ge=-90 * E7, le=90 * E7)]
LonE7 = Annotated[int, Field(ge=-180 * E7, le=180 * E7)]
Comment = Annotated[str, Field(max_length=LONGEST_COMMENT)]
Accuracy = Annotated[float, Field(ge=0, le=100)]
Heading = Annotated[float, Field(ge=0, le=360)]
Level = Annotated[float, Field(ge=-20, le=200)]
Measure = Annotated[float, Field(ge=0, le=100)]


class Body(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    time_s: Annotated[int, Field(ge=0, lt=1 << 40)]


class PostBody(Body):
    genre: Genre
    lat_e7: LatE7
    lon_e7: LonE7
    comment: Comment = ""
    measure: Measure | None = None
    accuracy_m: Accuracy = 0
    heading_deg: Heading | None = None
    level: Level | None = None
    stretch_e7: Annotated[tuple[tuple[LonE7, LatE7], ...], Field(max_length=LONGEST_STRETCH)] = ()


class VoteBody(Body):
    value: VoteValue


def shared_time_s(now_s: float) -> int:
    """The hour, and no more: exact times would let a reader follow a rider from post to post."""
    return int(now_s // 3600 * 3600)
