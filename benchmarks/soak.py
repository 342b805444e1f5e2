"""Riding, posting, syncing and reconnecting browsers, all at once on one daemon.

python -m benchmarks.soak [MINUTES]
"""

import json
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from benchmarks.figures import anonymous_mb, heading, show, within
from benchmarks.interfaces import as_asked
from benchmarks.real_maps import map_file, referee
from benchmarks.reports import street_places
from routing.geo import Line, Position
from tests.browsing import browsers, screen, set_up
from tests.running import daemon, eventually, run, terminal
from wheelchair.demo.chair import nmea_sentences
from wheelchair.posts.board import Board
from wheelchair.sync.member import Member

SPEED_MPS, FIX_EVERY_S = 2.0, 0.5


class Soak:
    def __init__(self, chair, data, long_s):
        self.chair, self.data, self.end_s = chair, data, time.monotonic() + long_s
        self.sent, self.delays_s, self.written, self.usage, self.said, self.loads = [], [], [], [], set(), 0

    def every(self, pause_s):
        while time.monotonic() < self.end_s:
            yield
            time.sleep(pause_s)

    def ride(self, receiver, trips):
        """It follows whichever route the daemon gives."""
        version, line, along_m, trips = None, None, 0.0, iter(trips)
        for _ in self.every(FIX_EVERY_S):
            if line is None or along_m > line.length_m:
                trip = as_asked(next(trips))
                ride = (
                    self.chair.post("/api/ride", json=trip | ({"from": line.at(along_m)._asdict()} if line else {}))
                    .raise_for_status()
                    .json()
                )
            else:
                ride = self.chair.get("/api/status").json()["ride"]
            if ride["version"] != version and (points := ride["route"]["geometry"]["coordinates"]) != (
                line and line.points.tolist()
            ):
                line, along_m = Line(np.array(points)), 0.0
            version, along_m = ride["version"], along_m + SPEED_MPS * FIX_EVERY_S
            self.sent.append((time.monotonic(), here := line.at(along_m)))
            os.write(receiver, nmea_sentences(here, SPEED_MPS, line.heading_deg(along_m), datetime.now(UTC)))

    def listen(self):
        """An instruction leaves with the fix that caused it, so a fix's delay is an instruction's."""
        shown, topic = 0, ""
        with self.chair.stream("GET", "/api/events") as events:
            for text, _ in zip(events.iter_lines(), self.every(0), strict=False):
                state = json.loads(text[5:]) if text.startswith("data:") else None
                topic = text[6:].strip() if text.startswith("event:") else topic
                if state and topic == "speech" and state["said"]:
                    self.said.add(state["said"]["id"])
                if state and topic == "position" and "lat" in state:
                    at = Position(state["lat"], state["lon"])
                    waiting = self.sent[shown:]
                    reached = [number for number, (_, here) in enumerate(waiting, 1) if np.allclose(here, at, 0, 1e-6)]
                    self.delays_s += [time.monotonic() - sent_s for sent_s, _ in waiting[: max(reached, default=0)]]
                    shown += max(reached, default=0)

    def post(self):
        for place, _ in zip(street_places(self.data, 10_000, 1), self.every(1), strict=False):
            asked = {"genre": "shop", "comment": "Level door", **place.position._asdict()}
            self.written.append(self.chair.post("/api/posts", json=asked).raise_for_status().json()["id"])
            self.chair.get("/api/places?q=level").raise_for_status()

    def post_from_afar(self, other):
        with closing((board := Board(other)).store):
            for place, _ in zip(street_places(self.data, 10_000, 2), self.every(2), strict=False):
                self.written.append(board.pen.post("works", place, None, time.time()))
                Member(other).sync()
                self.chair.post("/api/sync").raise_for_status()

    def browse(self):
        with browsers, screen(self.chair.base_url) as rider:
            for _ in self.every(2):
                rider.page.reload()
                rider.page.locator(".report").wait_for()
                with self.chair.stream("GET", "/api/events") as events:  # and one that hangs up at once
                    next(events.iter_lines())
                self.loads += 1

    def watch(self):
        pid = self.chair.process.pid
        for _ in self.every(2):
            self.usage.append(
                [anonymous_mb(pid), *(len([*Path(f"/proc/{pid}/{each}").iterdir()]) for each in ("fd", "task"))]
            )


def soak(folder, long_s):
    data, other, at_hub = set_up(folder / "chair"), folder / "other", folder / "hub"
    run("map", "import", map_file("shibuya"), data=data).check_returncode()
    with daemon("hub", "serve", "--port", 0, "--data", at_hub) as hub, terminal() as (device, receiver):
        for member, code in zip(
            (data, other), run("hub", "invite", "--count", 2, data=at_hub).stdout.split(), strict=True
        ):
            Member(member).join(str(hub.base_url), code)
        with daemon("serve", "--port", 0, "--gps", device, "--data", data) as chair, ThreadPoolExecutor(6) as threads:
            it, trips = Soak(chair, data, long_s), referee(map_file("shibuya")).trips(100, seed=1)
            parts = (
                (it.ride, receiver, trips),
                (it.listen,),
                (it.post,),
                (it.post_from_afar, other),
                (it.browse,),
                (it.watch,),
            )
            for part in [threads.submit(*each) for each in parts]:
                part.result()
            chair.post("/api/sync")
            eventually(lambda: chair.get("/api/status").json()["sync"]["waiting"] == 0)
            lost = [
                each
                for each in it.written
                if not (chair.get(f"/api/posts/{each}").is_success and hub.get(f"/records/{each}").is_success)
            ]
    show("Load", f"{len(it.written)} posts, {it.loads} page loads, {len(it.said)} things said")
    within("Acknowledged posts that the chair or the hub lacks", len(lost), 0, "posts")
    within(f"The longest delay of {len(it.delays_s)} fixes, of {len(it.sent)} sent", max(it.delays_s), 1, "s")
    settled = np.array(it.usage[len(it.usage) // 4 :])
    for name, rise, most in zip(
        ("MB", "files", "threads"), settled.max(0) - settled[:10].mean(0), (10, 15, 5), strict=True
    ):
        within("The highest rise after the first quarter", rise, most, name)


def main():
    heading(f"A soak of {(minutes := float((*sys.argv, 6)[1])):g} minutes")
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "chair").mkdir()
        soak(Path(folder), 60 * minutes)


if __name__ == "__main__":
    main()
