"""Landmarks: the costs to and from a few far-apart nodes, from which A* bounds the cost still to come.

A table holds only for costs at least as high as those that it was built from.
"""

import numpy as np

from routing.geo import Floats, Ints
from routing.kernels.search import LANDMARKS, UNREACHABLE, costs_from, new_scratch
from routing.network import Graph

TRIES_FOR_MAINLAND = 8
CANDIDATES = 2 * LANDMARKS  # choosing among this many spares a search a third of its nodes
SAMPLE_TRIPS, SAMPLE_WITHIN_NODES = 2000, 6000  # nodes are numbered by place, so these trips are a few kilometres


def build_landmarks(graph: Graph, cost: Floats, candidates: int = CANDIDATES) -> Floats:
    """A row for each node. A column is the cost from one landmark, or the negated cost to one.

    Each candidate is the node farthest from those before it. Its columns replace any that bound sample trips worse.
    """
    scratch, is_symmetric = new_scratch(graph), np.array_equal(cost[::2], cost[1::2])

    def both_ways(node: int) -> tuple[Floats, Floats]:
        away = costs_from(graph, cost, scratch, node, 0)
        return away, away if is_symmetric else costs_from(graph, cost, scratch, node, 1)

    nearest: Floats = np.full(len(graph.nodes), UNREACHABLE, np.float32)
    for seed in np.linspace(0, len(graph.nodes) - 1, TRIES_FOR_MAINLAND + 2).astype(int)[1:-1].tolist():
        there_and_back = np.add(*both_ways(seed))
        if (there_and_back < UNREACHABLE).sum() > (nearest < UNREACHABLE).sum():
            nearest = there_and_back
        if (nearest < UNREACHABLE).mean() > 0.5:
            break
    nearest[nearest >= UNREACHABLE] = -1  # a landmark on an island would bound nothing

    starts, ends = _sample_trips(np.flatnonzero(nearest >= 0))
    table = np.empty((len(graph.nodes), 2 * LANDMARKS), np.float32)
    bounds = np.zeros((2 * LANDMARKS + 1, len(starts)), np.float32)  # the last row is the candidate's
    for number in range(candidates):
        away, back = both_ways(int(nearest.argmax()))
        nearest = np.minimum(nearest, away + back)
        for side, column in enumerate((away, -back)):
            bounds[-1] = column[ends] - column[starts]
            place = 2 * number + side if number < LANDMARKS else _least_missed(bounds)
            if place < 2 * LANDMARKS:
                table[:, place], bounds[place] = column, bounds[-1]
    return table


def _sample_trips(mainland: Ints) -> tuple[Ints, Ints]:
    chance, count = np.random.default_rng(0), min(SAMPLE_TRIPS, len(mainland))
    starts = chance.integers(len(mainland), size=count)
    ends = starts + chance.integers(-SAMPLE_WITHIN_NODES, SAMPLE_WITHIN_NODES, count)
    return mainland[starts], mainland[ends % len(mainland)]


def _least_missed(bounds: Floats) -> int:
    """The row whose loss would loosen the trips' bounds least. The first two stay: they show what is cut off."""
    second, first = np.partition(bounds, -2, axis=0)[-2:].clip(0)
    missed = np.bincount(bounds.argmax(axis=0), (first - second) / (first + 1), len(bounds))
    return min(range(len(bounds) - 1, 1, -1), key=missed.item)  # of equals, the candidate's
