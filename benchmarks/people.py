"""People to follow, on SNAP's ego-Twitter graph: each method's nDCG@10, and the time that a question takes.

python -m benchmarks.people [quality] [speed]
"""

import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from benchmarks.figures import seconds
from benchmarks.real_maps import SHARED
from routing.geo import Position
from routing.hazards import Place
from routing.tables import Columns
from tests.running import daemon, run
from wheelchair.posts.writing import post_body
from wheelchair.store.bodies import LONGEST_COMMENT, Details
from wheelchair.store.database import STORE_FILE, Store
from wheelchair.store.keys import load_key
from wheelchair.store.records import Author

FOLLOWS = SHARED / "data" / "follows"
KEYWORD = "ff"  # with over 2,000 authors
RIDER = 1  # an ego


def quality():
    result = run("people", "evaluate", FOLLOWS, "--half", "testing")
    print(result.stdout + result.stderr)


def fill(data):
    """Each user's hashtags are one signed post. The follows go straight into their table, to spare signing them."""
    pairs = np.loadtxt(FOLLOWS / "follows.csv.gz", np.int64, delimiter=",", skiprows=1)
    people = [Author(Ed25519PrivateKey.generate()) for _ in range(pairs.max() + 1)]
    people[RIDER], tags, keywords = load_key(data), {}, Columns(FOLLOWS / "keywords.csv.gz", ("user", "keyword"))
    for user, keyword in zip(keywords.texts["user"], keywords.texts["keyword"], strict=True):
        tags.setdefault(int(user), []).append(keyword)
    with closing(Store(data)) as store:
        store.add([people[0].follow(people[RIDER].name, on=False)])
        with closing(sqlite3.connect(data / STORE_FILE)) as database, database:
            database.execute("update records set seq = ?", [len(pairs) + 1])  # so that real records come after them
            database.executemany("insert into people values (?, ?)", enumerate((each.name for each in people[1:]), 1))
            rows = ((f"{row:09}", row, *pair) for row, pair in enumerate(pairs.tolist(), 1))
            database.executemany("insert into follows (id, changed, follower, followee) values (?, ?, ?, ?)", rows)
        places = (
            Place(Position(35 + lat, 139 + lon))
            for lat, lon in np.random.default_rng(0).random((len(tags), 2)).tolist()
        )
        store.add(
            people[user].post(
                post_body("other", place, time.time(), Details(comment=" ".join(words)[:LONGEST_COMMENT]))
            )
            for (user, words), place in zip(tags.items(), places, strict=True)
        )
    return len(pairs), len(tags)


def speed():
    with tempfile.TemporaryDirectory() as folder:
        follows, posts = fill(data := Path(folder))
        print(f"GET /api/people?q={KEYWORD}: 2,000 candidates among {follows:,} follows and {posts:,} posts")
        with daemon("serve", "--port", 0, "--data", data) as client:

            def ask_ms():
                return 1000 * seconds(client.get, "/api/people", params={"q": KEYWORD})

            print(f"First, which loads them: {ask_ms():.0f} ms")
            times = [ask_ms() for _ in range(50)]
            print(f"Loaded: median {np.median(times):.0f} ms, slowest of 50 {max(times):.0f} ms")
            found = client.get("/api/people", params={"q": KEYWORD}).json()["people"]
            client.put(f"/api/people/{found[0]['id']}/follow", json={"on": not found[0]["followed"]}).raise_for_status()
            print(f"First after a new follow: {ask_ms():.0f} ms")
            client.post("/api/posts", json={"genre": "lift", "lat": 35, "lon": 139}).raise_for_status()
            print(f"First after a new post: {ask_ms():.0f} ms")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("quality", "speed"):
        {"quality": quality, "speed": speed}[part]()
