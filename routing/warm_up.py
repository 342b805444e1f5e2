"""Runs every kernel once, so that the compiler's half minute is spent at set-up and never on a rider's trip."""

import tempfile
from pathlib import Path

from routing.facts import Barrier, Facts
from routing.geo import Position
from routing.hazards import Hazard, Place
from routing.importer.build import build
from routing.importer.draft import Draft
from routing.plan import Trip
from routing.planner import Planner, save_network
from routing.rider import Limits


def warm_up(limits: Limits) -> None:
    draft = Draft()
    for number, barrier in enumerate((Barrier.NONE, Barrier.STEPS, Barrier.NONE)):
        draft.add_way([(point, 10_000 * point, 0) for point in (number, number + 1)], Facts(barrier=barrier))
    with tempfile.TemporaryDirectory() as folder:
        save_network(build(draft), Path(folder))
        planner = Planner(Path(folder))
        planner.layer.update({"": Hazard("", "works", Place(Position(0.0, 0.0005)), probability=0.5, blocks=False)})
        for lon in (0.0009, 0.003):  # past the hazard, and behind the steps
            planner.plan(Trip(Position(0.0, 0.0), Position(0.0, lon), limits))
