"""A simulated chair: it follows whatever route the navigator gives, and its receiver speaks NMEA."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from threading import Event

import numpy as np
from pynmeagps import GET, NMEAMessage

from firmware_bridge.nmea import MPS_PER_KNOT, NmeaDecoder
from firmware_bridge.readings import Reading
from routing.geo import Line, Position, metres_per_degree
from wheelchair.navigator import Navigator

SPEED_MPS = 3.0  # brisker than a real chair, to keep the demo short
FIX_EVERY_S = 0.5
DRIFT_M = 1.5


def nmea_sentences(position: Position, speed_mps: float, heading_deg: float, at: datetime) -> bytes:
    shared = {"time": at.time(), "lat": position.lat, "lon": position.lon, "hpnmeamode": True}
    motion = {"spd": round(speed_mps / MPS_PER_KNOT, 2), "cog": round(heading_deg, 1)}
    gga = NMEAMessage("GN", "GGA", GET, **shared, quality=1, numSV=9, HDOP=1.0)
    rmc = NMEAMessage("GN", "RMC", GET, **shared, **motion, status="A", date=at.date(), posMode="A")
    return bytes(gga.serialize() + rmc.serialize())


def simulated_chair(navigator: Navigator, start: Position, stop: Event) -> Iterator[Reading]:
    decoder, random = NmeaDecoder(), np.random.default_rng(0)
    here, heading_deg, error_m = start, 0.0, np.zeros(2)
    line: Line | None = None
    along_m = 0.0
    while not stop.is_set():
        ride, speed_mps = navigator.world.ride, 0.0
        # It waits while no page is watching, so that nobody misses the ride.
        if ride and navigator.watchers and not ride.blocked_by and (ride.line is not line or along_m < line.length_m):
            speed_mps = SPEED_MPS
            line, along_m = ride.line, along_m + SPEED_MPS * FIX_EVERY_S if ride.line is line else 0.0
            here, heading_deg = line.at(along_m), line.heading_deg(along_m)
        error_m = 0.95 * error_m + random.normal(0, 0.3 * DRIFT_M, 2)
        lon, lat = ((here.lon, here.lat) + error_m / metres_per_degree(here.lat)).tolist()
        data = nmea_sentences(Position(lat, lon), speed_mps, heading_deg, datetime.now(UTC))
        yield from decoder.feed(data, time.monotonic())
        stop.wait(FIX_EVERY_S)
