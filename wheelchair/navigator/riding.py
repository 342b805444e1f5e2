"""Readings come in, and guidance and speech go out."""

import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from zoneinfo import ZoneInfo

from firmware_bridge.readings import Fix, Reading
from routing.errors import OffMapError
from routing.explaining import Json
from routing.geo import Position
from routing.guidance.announcing import Say
from routing.guidance.tracking import Sensed, Tracking
from routing.hazards import Place
from routing.phrases import Phrase
from routing.plan import Plan, Trip
from routing.rider import Limits
from wheelchair.errors import NotReadyError
from wheelchair.navigator.world import World
from wheelchair.ride.memory import FORGOTTEN_AFTER_S, Intent, recall, remember
from wheelchair.ride.ride import RETRY_AFTER_S, Ride
from wheelchair.ride.tracks import Recorder
from wheelchair.ride.whereabouts import Whereabouts
from wheelchair.settings.languages import Units
from wheelchair.settings.options import Settings
from wheelchair.speech.speaker import Speaker

SHOW_EVERY_S = 0.15  # some receivers send twenty sentences a second


class Riding:
    def __init__(self, world: World, settings: Settings, units: Units) -> None:
        self._world, self.whereabouts, self.recorder = world, Whereabouts(), Recorder(world.data)
        self.speaker = Speaker(world.data, settings.language, units, settings.voice)
        self._intent = recall(world.data)  # with no ride, one that a restart has cut short
        self._ended: Intent | None = None
        self._retry_s = self._shown_s = 0.0
        self._is_recalled = True

    def completed(self, trip: Trip) -> Trip:
        """With the time and the chair's charge, unless it has its own."""
        if trip.battery_pct is None and self.whereabouts.chair:
            trip = trip._replace(battery_pct=self.whereabouts.chair.battery_pct)
        self._world.unprepared = trip.limits
        return trip if trip.when else trip._replace(when=self._world.clock.today())

    def plan(self, trip: Trip) -> Plan:
        return self._world.opened().planner.plan(self.completed(trip))

    def position(self) -> Position:
        if not (sensed := self.whereabouts.sensed(time.monotonic())):
            raise NotReadyError(Phrase("There is no GPS fix to start from. Wait for one, or give a starting point."))
        return sensed.position

    def starting_point(self) -> Position:
        with self._world.lock:
            self._world.opened()
            position = self.position()
            # During a ride the route says better than the fix which sidewalk the chair is on.
            ahead = self._world.ride and self._world.ride.place_ahead(0.0)
            return ahead.position if ahead else position

    def here(self) -> Place | None:
        """Where a report made now would lie."""
        with self._world.lock:
            if not (sensed := self.whereabouts.sensed(time.monotonic())):
                return None
            ahead = self._world.ride and self._world.ride.place_ahead(sensed.position.accuracy_m)
            return ahead or Place(sensed.position, sensed.heading_deg)

    def start(self, trip: Trip, choice: int, stops: Sequence[Position] = (), distance_m: float | None = None) -> Json:
        """With stops, it guides to the first. `go_on` leads from each to the next."""
        with self._world.changing():
            first, *later = *stops, trip.end
            plan = self.plan(trip._replace(end=first))
            # A report may have come in since the rider saw the routes, and have changed them.
            if choice >= len(plan.routes) or (
                distance_m and not stops and abs(plan.routes[choice].distance_m - distance_m) > 0.1
            ):
                raise NotReadyError(Phrase("That route is no longer on offer. Look at the routes again."))
            ends, via = [end[:2] for end in (first, *later)], self._vias(plan)[choice]
            self._ended = self._intent
            self._keep(Intent(ends=ends, limits=trip.limits, via=via, started_s=self._world.clock.now_s()))
            return self._follow(plan, choice, "chosen").description

    def go_on(self) -> Json:
        with self._world.changing():
            if not (ride := self._world.ride) or not (later := self._later()):
                raise NotReadyError(Phrase("The ride has no further stop."))
            return self.start(Trip(self.starting_point(), later[-1], ride.trip.limits), 0, later[:-1])

    def end(self) -> None:
        with self._world.changing():
            self._world.ride = None
            self.speaker.hush()
            self._ended = self._intent or self._ended
            self._keep(None)

    def resume(self) -> None:
        """The ride that was stopped or replaced last, with its stops, as soon as there is a route."""
        with self._world.changing():
            if not self._ended:
                raise NotReadyError(Phrase("There is no stopped ride to go on with."))
            self._keep(self._ended)
            self._world.ride, self._ended, self._retry_s = None, None, 0.0
        self.tick()

    def take_limits(self, limits: Limits) -> None:
        with self._world.changing():
            self._world.unprepared, self._ended = limits, None
            if self._intent:
                self._keep(self._intent.model_copy(update={"limits": limits}))
            if self._world.ride:
                self._world.ride.take_limits(limits, time.monotonic())

    def take_reading(self, reading: Reading) -> None:
        with self._world.lock:
            self.whereabouts.take(reading)
            if not isinstance(reading, Fix):
                return  # the next tick shows it
            self._world.clock.take(reading)
            self.recorder.take(reading)
        self.tick()

    def tick(self) -> None:
        """Also called twice a second, since silence and the wheels change the guidance too."""
        with self._world.lock:
            now_s = time.monotonic()
            has_spoken = self._guide(self.whereabouts.sensed(now_s), now_s)
        if has_spoken or now_s - self._shown_s >= SHOW_EVERY_S:
            self._shown_s = now_s
            self._world.notify()

    def repeat(self) -> None:
        with self._world.changing():
            if not (ride := self._world.ride):
                raise NotReadyError(Phrase("There is no ride, so there is nothing to repeat."))
            self._say(ride, ride.repeat(), time.monotonic())

    def mute(self, is_muted: bool) -> None:
        with self._world.changing():
            self.speaker.mute(is_muted)

    def record(self, is_on: bool) -> None:
        with self._world.changing():
            self.recorder.start(self._world.clock.today()) if is_on else self.recorder.stop()

    def snapshot(self) -> Json:
        now_s, here, ride, opened = time.monotonic(), self.here(), self._world.ride, self._world.map
        position = self.whereabouts.describe(now_s) | {"here": here and _place_json(here)}
        if opened and here:
            position["on_map"] = ride is not None or opened.planner.covers(here.position)
        return {
            "position": position | {"recording": bool(self.recorder.path), "resuming": bool(self._intent and not ride)},
            "chair": self.whereabouts.describe_chair(now_s),
            "ride": ride and ride.description,
            "guidance": ride and self._guidance(ride),
            "speech": self.speaker.describe(now_s),
        }

    def _guidance(self, ride: Ride) -> Json:
        found, clock = ride.guidance(), self._world.clock
        arrival = clock.today() + timedelta(seconds=found["remaining_s"])
        local = arrival.astimezone(ZoneInfo(self._world.opened().planner.network.timezone))
        arrives_at = None if clock.correction_s() is None else f"{local:%H:%M}"
        return found | {"later_stops": len(self._later()), "arrives_at": arrives_at}

    def _guide(self, sensed: Sensed | None, now_s: float) -> bool:
        if (
            self._is_recalled
            and self._intent
            and self._world.clock.now_s() - self._intent.started_s > FORGOTTEN_AFTER_S
        ):
            self.end()  # even once it has resumed, since the first fix may come before the date
        if not (ride := self._world.ride or self._resumed(sensed, now_s)):
            return False
        if chair := self.whereabouts.chair:
            ride.take_battery(chair.battery_pct, now_s)
            ride.take_error(chair.error, now_s)
        if say := ride.move(sensed, now_s):
            self._say(ride, say, now_s)
        if self._intent and ride.progress.tracking == Tracking.ARRIVED and not self._later():
            self._keep(None)
        return say is not None

    def _resumed(self, sensed: Sensed | None, now_s: float) -> Ride | None:
        if not (intent := self._intent) or not self._world.map:
            return None
        if sensed and now_s >= self._retry_s:
            self._retry_s = now_s + RETRY_AFTER_S
            with suppress(OffMapError):
                plan = self.plan(Trip(sensed.position, Position(*intent.ends[0]), intent.limits))
                if vias := self._vias(plan):
                    return self._follow(plan, vias.index(intent.via) if intent.via in vias else 0, "restarted")
        return None

    def _later(self) -> list[Position]:
        return [Position(*end) for end in self._intent.ends[1:]] if self._intent else []

    def _vias(self, plan: Plan) -> list[str | None]:
        return [route["properties"]["via"] for route in self._world.opened().writer.features(plan)]

    def _follow(self, plan: Plan, choice: int, reason: str) -> Ride:
        opened, plan, today = self._world.opened(), plan._replace(routes=[plan.routes[choice]]), self._world.clock.today
        self._world.ride = Ride(opened.planner, opened.writer, plan, time.monotonic(), today, reason)
        return self._world.ride

    def _say(self, ride: Ride, say: Say, now_s: float) -> None:
        say = say._replace(topic="stop") if say.topic == "arrived" and self._later() else say
        self.speaker.say(self.speaker.phrases.text(say, ride.course), now_s, interrupts=say.interrupts)

    def _keep(self, intent: Intent | None) -> None:
        self._intent, self._is_recalled = intent, False
        remember(self._world.data, intent)


def _place_json(place: Place) -> Json:
    return {
        **place.position._asdict(),
        "heading_deg": place.heading_deg,
        "level": place.level,
        "stretch": place.stretch,
    }
