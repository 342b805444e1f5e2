"""Checks each part of the chair, and says what to do about each failure. It changes nothing."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from threading import Event, Timer
from typing import Literal, NamedTuple

import httpx

from firmware_bridge.readings import DeviceError, Fix, Source
from firmware_bridge.sources import open_chair, open_source
from routing.errors import RoutingError
from routing.explaining import Json
from routing.geo import Position
from wheelchair.clock import EARLIEST_S, Clock
from wheelchair.errors import RefusalError
from wheelchair.http.supervision import running_port
from wheelchair.maps.opened import OpenMap, no_map
from wheelchair.maps.shelf import current_map
from wheelchair.ride.whereabouts import Whereabouts
from wheelchair.settings.options import Settings, load_settings
from wheelchair.settings.profiles import riders_limits
from wheelchair.speech.engines import spoken
from wheelchair.speech.phrases import Phrases
from wheelchair.store.database import STORE_FILE, Store
from wheelchair.store.keys import KEY_FILE, load_key
from wheelchair.store.spare import SPARE_FOLDER, is_sound

LISTEN_S = 15.0  # long enough to try every baud rate
ENOUGH_BYTES, TOO_FEW_BYTES = 500 << 20, 50 << 20

Verdict = tuple[Literal["ok", "note", "FAIL"], str]


class Finding(NamedTuple):
    part: str
    verdict: str
    text: str


def examine(data: Path) -> Iterator[Finding]:
    try:
        settings = load_settings(data)
        riders_limits(data)
    except RefusalError as error:
        yield Finding("settings", "FAIL", str(error))
        return
    visit = _Visit(data, settings)
    checks: list[Callable[[], Verdict]] = [
        visit.receiver,
        visit.chair,
        visit.map,
        visit.store,
        visit.disk,
        visit.clock,
        visit.speech,
    ]
    for check in checks:
        try:
            yield Finding(check.__name__, *check())
        except (RefusalError, RoutingError, OSError, httpx.HTTPError) as error:
            yield Finding(check.__name__, "FAIL", str(error))


class _Visit:
    def __init__(self, data: Path, settings: Settings) -> None:
        self._data, self._settings, self._port = data, settings, running_port(data)
        self._clock = Clock()
        self._position: Position | None = None

    def receiver(self) -> Verdict:
        if self._port:
            said = self._ask_until("position", "fix")
        elif name := self._settings.gps:
            said = self._listen(open_source(name, self._settings.gps_baud)).describe(time.monotonic())
        else:
            said = {"state": "no-receiver", "problem": None}
        if said["state"] == "fix":
            self._position = Position(said["lat"], said["lon"])
            return "ok", f"It has a fix, good to about {said['accuracy_m']:.0f} m."
        if said["state"] == "no-receiver" or said["problem"]:
            return "FAIL", said["problem"] or f'None is set up. Put gps = "/dev/ttyACM0" in {self._data}/settings.toml.'
        return "FAIL", "It has no fix. Put its antenna under the open sky, and wait a few minutes."

    def chair(self) -> Verdict:
        name = self._settings.chair
        if self._port:
            said: Json | None = self._ask_until("chair", "on", "off")
        else:
            said = self._listen(open_chair(name, self._settings.gps)).describe_chair(time.monotonic()) if name else None
        if said is None:
            return "note", "None is set up. Everything works without it, but for the battery's charge and GPS gaps."
        if said["state"] == "silent":
            return "FAIL", said["problem"] or "The chair sends no data. Switch it on, and check the cable."
        if said["error"]:
            return "FAIL", f"The chair reports error {said['error']}. Look it up in the chair's manual."
        found = f"Its battery is at {said['battery_pct']}%, and its speed is {said['speed_mps']} m/s."
        if not riders_limits(self._data).battery_wh:
            return "note", f'{found} For warnings of range, set profile = "powered".'
        return "ok", found

    def map(self) -> Verdict:
        if (folder := current_map(self._data)) is None:
            raise no_map(self._data)
        try:
            planner = OpenMap(folder).planner
        except (OSError, ValueError) as error:
            return "FAIL", f"It cannot be opened ({error}). Import it again."
        if self._position and not planner.covers(self._position):
            return "FAIL", "The chair is outside it. Fetch this area with: wheelchair map download PLACE"
        found = f"It has {planner.network.graph.edges['length_m'].sum() / 1000:,.1f} km of ways"
        if not planner.network.has_elevation:
            return "note", f"{found}, and no hills. Import it with --elevation to add them."
        return "ok", f"{found}."

    def store(self) -> Verdict:
        path, has_spare = self._data / STORE_FILE, (self._data / SPARE_FOLDER / STORE_FILE).exists()
        if not path.exists() and not has_spare:
            return "ok", "It is empty so far."
        if not path.exists() or not is_sound(path):
            return "FAIL", "It is damaged. Restart the daemon, which restores it from its backup."
        load_key(self._data, create=False)
        with closing(Store(self._data, create=False)) as store:
            found = f"It is sound, with {store.last_seq():,} records"
        if not (self._data / KEY_FILE).exists():
            return "note", f"{found}, but the rider's key is missing. Bring it back with: wheelchair restore FILE"
        return "ok", f"{found}{' and a backup' * has_spare}."

    def disk(self) -> Verdict:
        folder = next(each for each in (self._data, *self._data.absolute().parents) if each.exists())
        if not os.access(folder, os.W_OK):
            return (
                "FAIL",
                f"{folder} cannot be written. Run this as the daemon's user, or replace a card that has worn out.",
            )
        free = shutil.disk_usage(folder).free
        if free < ENOUGH_BYTES:
            return (
                "FAIL" if free < TOO_FEW_BYTES else "note",
                f"Only {free >> 20} MB are free. Delete old tracks or other files.",
            )
        return "ok", f"{free / (1 << 30):.1f} GB are free."

    def clock(self) -> Verdict:
        said = self._status()["clock"] if self._port else self._clock.describe()
        shown = said["hour"]
        if said["is_sure"]:
            return "ok", f"It is {shown}, as GPS or the network confirms."
        if time.time() < EARLIEST_S:
            return (
                "FAIL",
                "The computer's date is in the past. A GPS fix or a network sets it; so does a clock battery.",
            )
        return "note", f"It says {shown}, which nothing has confirmed yet. Dates of posts are repaired at the next fix."

    def speech(self) -> Verdict:
        phrases = Phrases(self._settings.language)
        spoken("1", phrases.engine, self._settings.voice or phrases.voice)
        if (self._data / "muted").exists():
            return "note", "It works, but is muted. Touch Sound during a ride."
        return (
            "ok",
            f"{phrases.engine} speaks {phrases.language}. The loudspeaker is not checked: touch Repeat during a ride.",
        )

    def _status(self) -> Json:
        """The daemon holds the devices while it runs."""
        found: Json = httpx.get(f"http://127.0.0.1:{self._port}/api/status", trust_env=False).json()
        return found

    def _ask_until(self, device: str, *states: str) -> Json:
        """A daemon that has just started has heard nothing yet."""
        end_s = time.monotonic() + LISTEN_S
        while True:
            said: Json = self._status()[device]
            if not said or said["state"] in (*states, "no-receiver") or said["problem"] or time.monotonic() > end_s:
                return said
            time.sleep(0.1)

    def _listen(self, source: Source) -> Whereabouts:
        heard, stop = Whereabouts(), Event()
        (timer := Timer(LISTEN_S, stop.set)).start()
        try:
            for reading in source(stop):
                heard.take(reading)
                if isinstance(reading, Fix):
                    self._clock.take(reading)
                if (
                    (heard.last_fix and heard.last_fix.speed_mps is not None)
                    or heard.chair
                    or hasattr(reading, "cause")
                ):
                    stop.set()
        finally:
            timer.cancel()
        if not (heard.has_receiver or heard.has_chair):
            raise DeviceError("Nothing could be heard from it. Check its cable.")
        return heard
