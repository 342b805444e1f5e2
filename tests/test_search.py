"""The kernels against networkx's Dijkstra, on random towns that go through the importer."""

import math
import random
from datetime import UTC, datetime
from importlib import import_module
from itertools import product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numba.extending import is_jitted

from routing.geo import Position
from routing.kernels.nearby import anchors_near
from routing.kernels.search import Rules, new_scratch
from routing.kernels.trips import best_route, route_cost
from routing.plan import Trip
from routing.planner import Planner
from routing.warm_up import warm_up
from tests.drawing import MANUAL, PROFILES, moved

CALLERS = ["planner", "searching", "blockers", "hazards", "ranking", "landmarks", "costing", "explaining", "steps"]
SIDE = 7
NAMES = [chr(0x4E00 + number) for number in range(SIDE * SIDE)]
WAYS = [""] * 6 + [
    "highway=steps",
    "incline=9%",
    "incline=-6%",
    "surface=cobblestone",
    "highway=primary",
    "oneway:foot=yes",
]
NODES = [""] * 12 + ["kerb=raised", "kerb:height=0.04", "barrier=gate", "highway=elevator", "railway=crossing"]


def random_town(draw, chance):
    picture = "\n\n\n".join("   ".join(NAMES[row * SIDE : (row + 1) * SIDE]) for row in range(SIDE))
    links = [(at, at + step) for at in range(SIDE * SIDE) for step in (1, SIDE, SIDE + 1)]
    links = [(a, b) for a, b in links if b < SIDE * SIDE and b % SIDE >= a % SIDE and chance.random() < 0.7]
    ways = {NAMES[a] + NAMES[b]: chance.choice(WAYS) for a, b in links}
    return draw(picture, ways, {name: chance.choice(NODES) for name in NAMES}, metres=25), sorted(set("".join(ways)))


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from(PROFILES.names), st.booleans())
def test_the_best_route_costs_what_dijkstra_finds(draw, seed, profile, own_landmarks):
    chance = random.Random(seed)
    town, junctions = random_town(draw, chance)
    planner, limits = town.planner, PROFILES.limits(profile)
    graph = planner.network.graph
    if own_landmarks:
        planner.prepare(limits)
    for number in range(4):  # closures that come after the landmarks must not mislead them
        edge = chance.choice(graph.edges[graph.edges["length_m"] > 0])
        lon, lat = graph.vertices[[edge["first_vertex"], edge["last_vertex"]], :2].mean(axis=0)
        town.report(town[junctions[0]]._replace(lat=lat, lon=lon), name=str(number))
    costs = planner.searches(limits).costs

    oracle = nx.MultiDiGraph()
    for arc, cost in enumerate(costs.live.tolist()):
        ends = graph.edges[["tail", "head"]][arc // 2].tolist()
        if cost < math.inf:
            oracle.add_edge(*(ends[::-1] if arc % 2 else ends), weight=cost)

    def nodes_at(name):
        here = (town[name].lon, town[name].lat)
        found = {
            node
            for end, vertex in (("tail", "first_vertex"), ("head", "last_vertex"))
            for node in graph.edges[end][
                (graph.vertices[graph.edges[vertex], :2] == here).all(axis=1) & (graph.edges["length_m"] > 0)
            ]
        }
        oracle.add_nodes_from(found)
        return found

    for start, end in (chance.sample(junctions, 2) for _ in range(25)):
        goals = nodes_at(end)
        reached = nx.multi_source_dijkstra_path_length(oracle, nodes_at(start))
        expected = min((reached[node] for node in goals if node in reached), default=None)
        plan = planner.plan(Trip(town[start], town[end], limits))
        if expected is None:
            assert plan.blocked_by or plan.end_gap.metres > 1
            continue
        found = [route_cost(graph, costs, route.legs) for route in plan.routes]
        assert found[0] == pytest.approx(expected, rel=1e-4, abs=0.05)
        assert np.isfinite(found).all()
        assert found == sorted(found)
        for route in plan.routes:
            assert route.line[[0, -1]].tolist() == [[town[name].lon, town[name].lat] for name in (start, end)]


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_a_search_from_the_end_finds_what_one_from_the_start_does(draw, seed):
    """Between points part way along edges, some of them one-way and some with a barrier."""
    chance = random.Random(seed)
    town, _ = random_town(draw, chance)
    graph = town.planner.network.graph

    def somewhere():
        edge, part = chance.choice(graph.edges[graph.edges["length_m"] > 0]), chance.random()
        return np.average(graph.vertices[[edge["first_vertex"], edge["last_vertex"]], :2], 0, (part, 1 - part)).tolist()

    for number in range(25):
        town.report(Position(*somewhere()[::-1]), name=str(number), blocks=number % 2 == 0)
    costs, scratch = town.planner.searches(MANUAL).costs, new_scratch(graph)
    for _ in range(60):
        starts, ends = (anchors_near(graph, *somewhere(), 0.01) for _ in range(2))
        ahead = best_route(graph, costs, scratch, starts, ends, Rules(0, costs.bound_scale))
        back = best_route(graph, costs, scratch, ends, starts, Rules(1, costs.bound_scale))
        assert bool(len(back)) == bool(len(ahead))
        length_m = graph.edges["length_m"][back["arc"] >> 1]
        back["arc"], back["from_m"], back["to_m"] = back["arc"] ^ 1, length_m - back["to_m"], length_m - back["from_m"]
        assert route_cost(graph, costs, back) == pytest.approx(route_cost(graph, costs, ahead), rel=1e-4, abs=0.05)


@pytest.mark.parametrize(
    "damage", [lambda content: content[:150], lambda content: content[:128].ljust(len(content), b"\0")]
)
def test_damaged_costs_are_worked_out_again(short_cut, damage):
    town = short_cut("highway=steps")
    town.planner.prepare(MANUAL)
    whole = {path: path.read_bytes() for path in town.path.parent.glob("derived/*/0.npy")}
    assert len(whole) == 2
    for path, content in whole.items():
        path.unlink()
        path.write_bytes(damage(content))
    town.planner = Planner(town.path.parent)
    assert town.best()["distance_m"] == pytest.approx(200, abs=1)
    town.planner.prepare(MANUAL)
    assert {path: path.read_bytes() for path in whole} == whole


def test_the_warm_up_compiles_all_that_any_trip_needs(draw):
    """A second signature would be compiled in the middle of somebody's trip."""
    warm_up(draw("A-B", {"AB": ""}).planner, MANUAL)
    kernels = [each for name in CALLERS for each in vars(import_module(f"routing.{name}")).values() if is_jitted(each)]
    assert all(kernel.signatures for kernel in kernels)

    ways = {"AL": "level=0", "Lx": "level=1 opening_hours=08:00-20:00", "xB": "", "xy": "highway=steps", "yC": ""}
    town = draw("A--L--x--------B\n\n      y----C", ways, {"L": "highway=elevator"})
    town.report(moved(town["x"], 30), 0.5, blocks=False)
    for end, hour in product("BC", (12, 23)):
        town.answer(Position(48, 11, 5), end, when=datetime(2027, 1, 5, hour, tzinfo=UTC))
    assert [kernel.__name__ for kernel in kernels if len(kernel.signatures) > 1] == []
