"""Stores full of made-up posts, at the vertices of a map."""

import time
from contextlib import closing
from itertools import islice

import numpy as np
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from routing.geo import Position
from routing.hazards import Place
from routing.network import Network
from wheelchair.maps.shelf import current_map
from wheelchair.posts.writing import post_body
from wheelchair.store.bodies import GENRES, Details
from wheelchair.store.database import Store
from wheelchair.store.keys import living_key
from wheelchair.store.records import Author

LIVE = ("steps", "kerb", "narrow", "surface", "obstacle", "works")
POSTS_AN_AUTHOR = 50
WORDS = ["wide", "door", "ramp", "level", "staff", "steep", "kerb", "gravel", "bench", "quiet", "north", "side"]


def street_places(data, count, seed):
    """Half way along a piece of a way, a few metres off, as GPS would have it."""
    graph, chance = Network.load(current_map(data)).graph, np.random.default_rng(seed)
    first = graph.pieces[chance.integers(len(graph.pieces), size=count), 1]
    points = (graph.vertices[first, :2] + graph.vertices[first + 1, :2]) / 2
    points += chance.normal(0, 2, (count, 2)) / graph.metres_per_degree
    return (Place(Position(lat, lon, 5.0)) for lon, lat in points.tolist())


def add_posts(data, count, genres=GENRES, blocking=0.0):
    """The rider's own reports block. A third of all posts have a comment."""
    chance, now_s = np.random.default_rng(1), time.time()
    authors = [Author(Ed25519PrivateKey.generate()) for _ in range(count // POSTS_AN_AUTHOR)]
    with closing(Store(data)) as store:
        rider = living_key(data, store)

        def record(number, place):
            details = Details(comment=" ".join(WORDS[number // 3**k % 12] for k in range(1, 7)) * (number % 3 == 0))
            author = rider if number < blocking * count else authors[number % len(authors)]
            return author.post(post_body(genres[chance.integers(len(genres))], place, now_s, details))

        records = map(record, range(count), street_places(data, count, 2))
        while batch := [*islice(records, 50_000)]:
            store.add(batch)
