"""A ride: one destination, the route being followed to it, and the reasons to change that route."""

from collections.abc import Mapping
from datetime import UTC, datetime
from itertools import count
from typing import Any

import numpy as np

from routing.answer import Writer, blocker_json, point_json
from routing.errors import OffMapError
from routing.geo import Line, Position
from routing.guide import Progress, Tracking, advance, next_step, seconds_left
from routing.hazards import Hazard, Place
from routing.plan import Blocker, Met, Plan, Route, Trip
from routing.planner import Planner
from routing.wording import turning_back
from wheelchair.store.bodies import LONGEST_STRETCH

STRETCH_M = 14.0  # of the route ahead, which a report closes
OVERSHOOT_M = 25.0  # how far the position may have drifted past a barrier while the rider was reporting it
RETRY_AFTER_S = 10.0
TURN_BACK_DEG = 135.0

_versions = count(1)


class Ride:
    route: Route
    line: Line
    progress: Progress
    blocked_by: list[Blocker]  # not empty while there is no way on

    def __init__(self, planner: Planner, writer: Writer, plan: Plan, choice: int, now_s: float) -> None:
        self._planner, self._writer, self._trip = planner, writer, plan.trip._replace(routes=1)
        self._position = plan.trip.start
        self._closed_by: set[str] = set()  # the reports that have turned this ride aside
        self._retry_s = now_s
        self._follow(plan._replace(routes=[plan.routes[choice]]), "chosen", now_s)

    def move(self, position: Position, now_s: float) -> None:
        self._position = position
        self.progress = advance(self.line, self.progress, position, now_s, lead_in_m=self._plan.start_gap.metres)
        if self.progress.tracking == Tracking.ARRIVED:
            self.blocked_by = []
        elif now_s >= self._retry_s and self.progress.tracking == Tracking.OFF_ROUTE:
            self._replan(position, "off-route", now_s)
        elif now_s >= self._retry_s and self.blocked_by:  # the rider may have got past, or a gate may have opened
            self._replan(self.line.at(self.progress.along_m), "reopened", now_s)

    def take_hazards(self, changes: Mapping[str, Hazard | None], now_s: float) -> None:
        """The rider keeps the route that they chose, unless the changes bear on it."""
        self._planner.layer.update(changes)  # the ride may have outlived the map that the navigator holds
        if self.progress.tracking == Tracking.ARRIVED:
            return
        along_m = self.progress.along_m
        met = self._planner.searches(self._trip.limits).hazards_on(self.route.legs)
        known = {each.hazard.id: each for each in self.route.hazards}
        news = [each for each in met if _is_worse(each, known.get(each.hazard.id))]
        ahead = [each for each in news if each.at_m >= along_m - (OVERSHOOT_M if each.blocks else 0)]
        closed = [each for each in ahead if each.blocks]
        reopened = {each for each in self._closed_by if not self._planner.layer.is_blocking(each)}
        if ahead or reopened or self.blocked_by:
            # From the route and not from the fix, which may be nearer to another way; and from before the barrier.
            start = self.line.at(min([along_m, *(each.at_m - 2 for each in closed)]))
            if self.progress.tracking == Tracking.OFF_ROUTE:
                start = self._position
            self._closed_by = (self._closed_by | {each.hazard.id for each in closed}) - reopened
            self._replan(start, "reopened" if reopened and not closed else "report", now_s)
        elif met != self.route.hazards:
            self.route = self.route._replace(hazards=met)
            self._publish(self.reason)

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
        lengths_m = self.route.legs["to_m"] - self.route.legs["from_m"]
        leg = min(int(np.searchsorted(np.cumsum(lengths_m), along_m)), len(lengths_m) - 1)
        level = float(self._planner.network.graph.edges["lowest_level"][self.route.legs["arc"][leg] >> 1])
        return Place(
            self.line.at(along_m)._replace(accuracy_m=accuracy_m),
            round(self.line.heading_deg(along_m), 1),
            level if -20 <= level <= 200 else None,
            tuple((lon, lat) for lon, lat in stretch.tolist()),
        )

    def guidance(self) -> dict[str, Any]:
        along_m, steps = self.progress.along_m, self.description["route"]["properties"]["steps"]
        step = steps[next_step(self.route, along_m)]
        return {
            "ride": self.description["version"],
            "state": "blocked" if self.blocked_by else self.progress.tracking.value,
            **point_json(self.line.at(along_m)),
            "heading_deg": round(self.line.heading_deg(along_m)),
            "along_m": round(along_m, 1),
            "remaining_m": round(self.line.length_m - along_m),
            "remaining_s": round(seconds_left(self.route, along_m)),
            "next": step,
            "next_in_m": max(0, round(step["at_m"] - along_m)),
        }

    def _trip_from(self, start: Position) -> Trip:
        return self._trip._replace(start=start, when=datetime.now(UTC))

    def _replan(self, start: Position, reason: str, now_s: float) -> None:
        self._retry_s = now_s + RETRY_AFTER_S
        try:
            plan = self._planner.plan(self._trip_from(start))
        except OffMapError:
            return  # the guidance says off-route until the chair is back on the map
        if plan.routes:
            facing_deg = self.line.heading_deg(self.progress.along_m)
            turn_deg = abs((Line(plan.routes[0].line).heading_deg(0.0) - facing_deg + 180) % 360 - 180)
            self._follow(plan, reason, now_s, turns_back=reason != "off-route" and turn_deg > TURN_BACK_DEG)
        elif plan.blocked_by != self.blocked_by:
            self.blocked_by = plan.blocked_by
            self._publish(reason)

    def _follow(self, plan: Plan, reason: str, now_s: float, *, turns_back: bool = False) -> None:
        self._turns_back = turns_back
        self._plan, self.route, self.blocked_by = plan, plan.routes[0], plan.blocked_by
        self.line, self.progress = Line(self.route.line), Progress(now_s, self._position)
        self._publish(reason)

    def _publish(self, reason: str) -> None:
        self.reason, route = reason, self._writer.features(self._plan._replace(routes=[self.route]))[0]
        if self._turns_back:  # a compass direction would not tell the rider that the barrier is the other way
            route["properties"]["steps"][0] |= turning_back(route["properties"]["steps"][0]["instruction"])
        self.description: dict[str, Any] = {
            "version": next(_versions),
            "reason": reason,
            "to": point_json(self._trip.end),
            "route": route,
            "blocked_by": [blocker_json(blocker) for blocker in self.blocked_by],
        }


def _is_worse(now: Met, before: Met | None) -> bool:
    return before is None or now.blocks > before.blocks or now.probability > before.probability + 0.1
