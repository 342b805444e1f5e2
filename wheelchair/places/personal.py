"""Home, favourites, recent places and wishes. They are in one file on the chair, and in no record."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from wheelchair.store.bodies import Facility, Line

PERSONAL_FILE = "places.json"
MOST_FAVOURITES, MOST_RECENT = 500, 10


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Saved(_Model):
    """By its position, which outlives the map."""

    lat: Annotated[float, Field(ge=-90, le=90)]
    lon: Annotated[float, Field(ge=-180, le=180)]
    name: Line = ""

    def is_at(self, other: "Saved") -> bool:
        return abs(self.lat - other.lat) + abs(self.lon - other.lon) < 2e-5


class Wishes(_Model):
    needs: Annotated[list[Facility], Field(max_length=20)] = []
    interests: Annotated[list[Line], Field(max_length=100, description="Kinds or genres, such as museum or food.")] = []
    has_key: bool = Field(default=False, description="To the toilets that need one.")


class Personal(Wishes):
    home: Saved | None = None
    favourites: Annotated[list[Saved], Field(max_length=MOST_FAVOURITES)] = []
    recent: Annotated[list[Saved], Field(max_length=MOST_RECENT)] = []

    def having_visited(self, place: Saved) -> "Personal":
        return self.model_copy(
            update={"recent": [place, *(each for each in self.recent if not each.is_at(place))][:MOST_RECENT]}
        )
