"""Which ways, gates and lifts are shut at a given time. Hours that cannot be read shut nothing, and are announced."""

from datetime import datetime
from functools import cached_property, lru_cache
from zoneinfo import ZoneInfo

import numpy as np
from opening_hours import OpeningHours, validate

from routing.errors import RoutingError
from routing.network import Network

_UTC = ZoneInfo("UTC")


def checked_time(when: datetime) -> datetime:
    if not 2000 <= when.year < 2200:
        raise RoutingError(f"{when} is too far from today. Give a time such as 2027-03-01T18:30.")
    return when


class Timetable:
    """Hours are local to the map, whatever the computer's time zone. So is a time that is given with no zone."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._closed_at = lru_cache(64)(self._find_closed)

    @cached_property
    def _hours(self) -> dict[int, OpeningHours]:
        numbers = self._network.graph.edges["hours"]
        texts = {number: self._network.texts[number] for number in np.unique(numbers[numbers > 0]).tolist()}
        lon, lat = self._network.centre
        return {
            number: OpeningHours(text, coords=(lat, lon), max_interval_days=366)
            for number, text in texts.items()
            if validate(text)
        }

    def closed_at(self, when: datetime | None) -> frozenset[int]:
        if when is None or not self._hours:
            return frozenset()
        return self._closed_at(when.replace(second=0, microsecond=0))

    def _find_closed(self, when: datetime) -> frozenset[int]:
        when = when.astimezone(_UTC) if when.tzinfo else when  # the library takes only zones that have a name
        return frozenset(number for number, hours in self._hours.items() if hours.is_closed(when))
