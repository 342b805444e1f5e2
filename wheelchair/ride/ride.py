"""A ride: one destination, the route being followed to it, and the reasons to change that route."""

from collections.abc import Callable
from datetime import datetime
from itertools import count

import numpy as np

from routing.answer import Writer, blocker_json, point_json
from routing.errors import OffMapError
from routing.explaining import Json
from routing.geo import Line, Position
from routing.guidance.announcing import Say
from routing.guidance.course import Course
from routing.guidance.guide import State, begin, step, what_now
from routing.guidance.tracking import Progress, Sensed, Tracking
from routing.hazards import Hazards, Place
from routing.plan import Blocker, Met, Plan, Route, Trip
from routing.planner import Planner
from routing.rider import Limits
from routing.wording import turning_back
from wheelchair.store.bodies import LONGEST_STRETCH

STRETCH_M = 14.0  # of the route ahead, which a report closes
OVERSHOOT_M = 25.0  # how far the position may have drifted past a barrier while the rider was reporting it
RETRY_AFTER_S = 10.0
CALL_BACK_EVERY_S = 90.0
TURN_BACK_DEG = 135.0

_versions = count(1)


class Ride:
    route: Route
    course: Course
    state: State
    blocked_by: list[Blocker]  # not empty while there is no way on

    def __init__(
        self,
        planner: Planner,
        writer: Writer,
        plan: Plan,
        now_s: float,
        today: Callable[[], datetime],
        reason: str = "chosen",
    ) -> None:
        """It follows the plan's first route."""
        self._planner, self._writer, self._today, self.trip = planner, writer, today, plan.trip._replace(routes=1)
        self._sensed = Sensed(plan.trip.start, now_s)
        self._closed_by: set[str] = set()  # the reports that have turned this ride aside
        self._told: set[str] = set()  # news that is said once a route
        self._error: int | None = None
        self._retry_s, self._called_back_s = now_s, now_s - CALL_BACK_EVERY_S
        self.state = begin(None, plan.trip.start, now_s)
        self._follow(plan, reason, now_s)

    @property
    def line(self) -> Line:
        return self.course.line

    @property
    def progress(self) -> Progress:
        return self.state.progress

    def move(self, sensed: Sensed | None, now_s: float) -> Say | None:
        self._sensed, was_paused = sensed or self._sensed, self.progress.tracking == Tracking.PAUSED
        self.state, say = step(self.course, self.state, sensed, now_s, is_blocked=bool(self.blocked_by))
        if self.progress.tracking == Tracking.ARRIVED:
            self.blocked_by = []
        elif sensed and now_s >= self._retry_s and self.progress.tracking == Tracking.OFF_ROUTE:
            self._replan(sensed.position, "restarted" if was_paused else "off-route", now_s)
        elif now_s >= self._retry_s and self.blocked_by:  # the rider may have got past, or a gate may have opened
            self._replan(self.line.at(self.progress.along_m), "reopened", now_s)
        return say

    def tell_once(self, news: str, now_s: float) -> None:
        if news not in self._told:
            self._told.add(news)
            self.state = self.state._replace(voice=self.state.voice.with_news(news, now_s))

    def take_error(self, code: int | None, now_s: float) -> None:
        if code != self._error:
            self._error, self._told = code, self._told - {"chair-error"}
        if code:
            self.tell_once("chair-error", now_s)

    def take_battery(self, charge_pct: float, now_s: float) -> None:
        self.trip, limits = self.trip._replace(battery_pct=charge_pct), self.trip.limits
        needed_wh = self.route.energy_wh * (1 - self.progress.along_m / max(self.line.length_m, 1))
        if limits.battery_wh and needed_wh > limits.usable_wh(charge_pct):
            self.tell_once("battery", now_s)

    def repeat(self) -> Say:
        return Say("blocked", interrupts=True) if self.blocked_by else what_now(self.course, self.state)

    def answered(self) -> None:
        self.state = self.state._replace(asking=self.state.asking._replace(question=None))

    def take_hazards(self, hazards: Hazards, now_s: float) -> None:
        """The rider keeps the route that they chose, unless the changes bear on it."""
        self._planner.layer.follow(hazards)  # the ride may have outlived the map that the navigator holds
        if self.progress.tracking == Tracking.ARRIVED:
            return
        along_m = self.progress.along_m
        met = self._planner.searches(self.trip.limits).hazards_on(self.route.legs)
        known = {each.hazard.id: each for each in self.route.hazards}
        news = [each for each in met if _is_worse(each, known.get(each.hazard.id))]
        ahead = [each for each in news if each.at_m >= along_m - (OVERSHOOT_M if each.blocks else 0)]
        closed = [each for each in ahead if each.blocks]
        reopened = self._closed_by - hazards.blocking(self._closed_by)
        if ahead or reopened or self.blocked_by:
            # From the route and not from the fix, which may be nearer to another way; and from before the barrier.
            start = self.line.at(min([along_m, *(each.at_m - 2 for each in closed)]))
            if self.progress.tracking == Tracking.OFF_ROUTE:
                start = self._sensed.position
            self._closed_by = (self._closed_by | {each.hazard.id for each in closed}) - reopened
            self._replan(start, "reopened" if reopened and not closed else "report", now_s, met)
        elif met != self.route.hazards:
            self._keep_route(met)

    def take_limits(self, limits: Limits, now_s: float) -> None:
        self.trip = self.trip._replace(limits=limits)
        if self.progress.tracking != Tracking.ARRIVED:
            is_off = self.progress.tracking == Tracking.OFF_ROUTE
            self._replan(self._sensed.position if is_off else self.line.at(self.progress.along_m), "limits", now_s)

    def move_to_map(self, planner: Planner, writer: Writer, now_s: float) -> bool:
        """False if the new map has no route, and the ride stays on the old one."""
        try:
            plan = planner.plan(self._trip_from(self.line.at(self.progress.along_m)))
        except OffMapError:
            return False
        if plan.routes:
            self._planner, self._writer = planner, writer
            self._follow(plan, "new-map", now_s)
        return bool(plan.routes)

    def place_ahead(self, accuracy_m: float) -> Place | None:
        """Where a report made now would lie, if the chair is on the route."""
        along_m = self.progress.along_m
        if self.progress.tracking != Tracking.ON_ROUTE or self.line.length_m - along_m < 1:
            return None
        stretch = self.line.between(along_m, min(along_m + STRETCH_M, self.line.length_m))[:LONGEST_STRETCH].round(7)
        level = float(self._planner.network.graph.edges["lowest_level"][self.route.legs["arc"][self._leg()] >> 1])
        return Place(
            self.line.at(along_m)._replace(accuracy_m=accuracy_m),
            round(self.line.heading_deg(along_m), 1),
            level if -20 <= level <= 200 else None,
            tuple((lon, lat) for lon, lat in stretch.tolist()),
        )

    def guidance(self) -> Json:
        along_m, question = self.progress.along_m, self.state.asking.question
        ahead = self.course.next_step(along_m)
        is_blocked = self.blocked_by and self.progress.tracking != Tracking.PAUSED
        return {
            "ride": self.description["version"],
            "state": "blocked" if is_blocked else self.progress.tracking.value,
            **point_json(self.line.at(along_m)),
            "heading_deg": round(self.line.heading_deg(along_m)),
            "along_m": round(along_m, 1),
            "remaining_m": round(self.line.length_m - along_m),
            "remaining_s": round(self.course.seconds_left(along_m)),
            "next": ahead,
            "next_in_m": max(0, round(ahead["at_m"] - along_m)),
            "question": question and {name: question.about[name] for name in ("post", "genre")},
        }

    def _leg(self) -> int:
        lengths_m = self.route.legs["to_m"] - self.route.legs["from_m"]
        return min(int(np.searchsorted(np.cumsum(lengths_m), self.progress.along_m)), len(lengths_m) - 1)

    def _trip_from(self, start: Position) -> Trip:
        return self.trip._replace(start=start, when=self._today())

    def _replan(self, start: Position, reason: str, now_s: float, met: list[Met] | None = None) -> None:
        """`met` are the hazards on the present route, which is kept if it is still the best."""
        self._retry_s = now_s + RETRY_AFTER_S
        try:
            plan = self._planner.plan(self._trip_from(start))
        except OffMapError:
            self.tell_once("astray", now_s)  # the guidance says off-route until the chair is back on the map
            return
        if not plan.routes:
            if self.progress.tracking != Tracking.PAUSED:
                self.tell_once("blocked", now_s)
            if plan.blocked_by != self.blocked_by:
                self.blocked_by = plan.blocked_by
                self._publish(reason)
        elif met is not None and not self.blocked_by and self._is_the_rest(plan.routes[0]):
            self._keep_route(met)
        else:
            is_off = self.progress.tracking == Tracking.OFF_ROUTE
            facing_deg = self._sensed.heading_deg if is_off else self.line.heading_deg(self.progress.along_m)
            self._follow(plan, reason, now_s, facing_deg)

    def _is_the_rest(self, route: Route) -> bool:
        """Whether this is what is left of the present route."""
        arcs, ours = route.legs["arc"].tolist(), self.route.legs["arc"].tolist()
        return self.progress.tracking != Tracking.OFF_ROUTE and arcs == ours[-len(arcs) :]

    def _keep_route(self, met: list[Met]) -> None:
        self.route = self.route._replace(hazards=met)
        self._publish(self.reason)

    def _follow(self, plan: Plan, reason: str, now_s: float, facing_deg: float | None = None) -> None:
        self._facing_deg, self._told = facing_deg, self._told - {"blocked", "astray"}
        self._plan, self.route, self.blocked_by = plan, plan.routes[0], plan.blocked_by
        self._publish(reason)
        news: str | None = "start" if reason == "chosen" else reason
        # A rider who goes their own way is not called back every few metres.
        if reason == "off-route" and self._turns_back:
            if now_s < self._called_back_s + CALL_BACK_EVERY_S:
                news = None
            else:
                self._called_back_s = now_s
        is_paused = self.progress.tracking == Tracking.PAUSED  # in a vehicle, the route changes in silence
        self.state = begin(None if is_paused else news, self._sensed.position, now_s, self.state)
        if is_paused:
            self.state = self.state._replace(progress=Progress(now_s, now_s, None, 0.0, Tracking.PAUSED))

    @property
    def _turns_back(self) -> bool:
        return abs(self.course.first_turn_deg or 0) > TURN_BACK_DEG

    def _publish(self, reason: str) -> None:
        self.reason, route = reason, self._writer.features(self._plan._replace(routes=[self.route]))[0]
        self.course = Course(route, self.trip.limits.speed_kmh / 3.6, self._plan.start_gap.metres, self._facing_deg)
        steps = route["properties"]["steps"] = self.course.steps
        if self._turns_back:  # a compass direction would not tell the rider that the barrier is the other way
            steps[0] |= turning_back(steps[0]["instruction"])
        self.description: Json = {
            "version": next(_versions),
            "reason": reason,
            "to": point_json(self.trip.end),
            "route": route,
            "blocked_by": [blocker_json(blocker) for blocker in self.blocked_by],
        }


def _is_worse(now: Met, before: Met | None) -> bool:
    return before is None or now.blocks > before.blocks or now.probability > before.probability + 0.1
