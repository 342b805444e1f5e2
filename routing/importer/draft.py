"""What every reader produces: lines through numbered points, with facts about both."""

from array import array
from collections.abc import Iterable
from itertools import chain

from routing.facts import Facts

UNITS_PER_DEGREE = 10_000_000
Vertex = tuple[int, int, int]  # point id, lon and lat in UNITS_PER_DEGREE


class Draft:
    """Ways meet where they share a point id."""

    def __init__(self) -> None:
        self.vertices = array("q")
        self.way_ends = array("q")
        self.way_facts = array("q")
        self.way_names = array("q")
        self.facts: dict[Facts, int] = {}
        self.names: dict[str, int] = {"": 0}
        self.points: dict[int, Facts] = {}
        self.credits: list[str] = []

    def add_way(self, vertices: Iterable[Vertex], facts: Facts, name: str) -> None:
        self.vertices.extend(chain.from_iterable(vertices))
        self.way_ends.append(len(self.vertices) // 3)
        self.way_facts.append(self.facts.setdefault(facts, len(self.facts)))
        self.way_names.append(self.names.setdefault(name, len(self.names)))
