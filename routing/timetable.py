"""Which ways, gates and lifts are shut at a given time. Hours that cannot be read shut nothing, and are announced."""

import re
from contextlib import suppress
from datetime import datetime
from functools import cached_property, lru_cache
from importlib.resources import files
from zoneinfo import ZoneInfo

import numpy as np
from opening_hours import OpeningHours, UnknownCountryError, validate  # type: ignore[attr-defined]

from routing.errors import RoutingError
from routing.network import Network

_UTC = ZoneInfo("UTC")


def checked_time(when: datetime) -> datetime:
    if not 2000 <= when.year < 2200:
        raise RoutingError(f"{when} is too far from today. Give a time such as 2027-03-01T18:30.")
    return when


def timezone_at(lon: float, lat: float) -> str:
    """Asked once, at import: the library's atlas takes half a second and 110 MB, and is never given back."""
    change = OpeningHours("10:00-12:00", coords=(lat, lon), auto_country=False).next_change(
        datetime(2027, 1, 1, tzinfo=_UTC)
    )
    return str(change.tzinfo) if change else "UTC"


class Timetable:
    """Hours are local to the map, whatever the computer's time zone. So is a time that is given with no zone."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._closed_at = lru_cache(64)(self._find_closed)
        self.hours = lru_cache(512)(self._read)

    @cached_property
    def _country(self) -> str | None:
        """For public holidays, if the library knows that country's."""
        zones = files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8")
        found = re.search(rf"^(\w\w)\t\S+\t{re.escape(self._network.timezone)}(\t|$)", zones, re.MULTILINE)
        with suppress(UnknownCountryError):
            return found[1] if found and OpeningHours("24/7", country=found[1]) else None
        return None

    def _read(self, text: str) -> OpeningHours | None:
        if not text or not validate(text):
            return None
        (lon, lat), zone = self._network.centre, ZoneInfo(self._network.timezone)
        return OpeningHours(text, zone, self._country, (lat, lon), auto_country=False, max_interval_days=366)

    @cached_property
    def _hours(self) -> dict[int, OpeningHours]:
        numbers = self._network.graph.edges["hours"]
        found = {number: self.hours(self._network.texts[number]) for number in np.unique(numbers[numbers > 0]).tolist()}
        return {number: hours for number, hours in found.items() if hours}

    def closed_at(self, when: datetime | None) -> frozenset[int]:
        if when is None or not self._hours:
            return frozenset()
        return self._closed_at(when.replace(second=0, microsecond=0))

    def _find_closed(self, when: datetime) -> frozenset[int]:
        when = when.astimezone(_UTC) if when.tzinfo else when  # the library takes only zones that have a name
        return frozenset(number for number, hours in self._hours.items() if hours.is_closed(when))
