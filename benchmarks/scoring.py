"""How long scoring takes, and how soon a new record reaches the route.

python -m benchmarks.scoring
"""

import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from benchmarks.figures import seconds
from benchmarks.real_maps import map_file, referee
from credibility.evidence import POST, VOTE
from credibility.scoring import score
from routing.planner import Planner
from tests.running import daemon, run
from wheelchair.maps.shelf import current_map
from wheelchair.posts.ageing import DAY_S, ageing_at
from wheelchair.store.bodies import E7, GENRES, VOTE_NUMBERS, PostBody, VoteBody
from wheelchair.store.database import Store
from wheelchair.store.keys import load_key
from wheelchair.store.records import Author

POSTS, VOTES_A_POST, POSTS_A_PERSON, REPEATS = 100_000, 3, 20, 3
WORDS = {number: word for word, number in VOTE_NUMBERS.items()}


def community(count, prolific_share, now_s):
    """A year of posts at random, 100,000 to each 100 km². One author writes `prolific_share` of them."""
    random, people = np.random.default_rng(0), count // POSTS_A_PERSON
    posts, votes = np.zeros(count, POST), np.zeros(VOTES_A_POST * count, VOTE)
    posts["id"], votes["id"] = random.permutation(count), random.permutation(len(votes))
    posts["author"] = random.integers(people, size=count) * (random.random(count) >= prolific_share)
    posts["lat"], posts["lon"] = ((35.6, 139.6) + 0.1 * (count / POSTS) ** 0.5 * random.random((count, 2))).round(6).T
    posts["genre"] = random.integers(len(GENRES), size=count)
    posts["time_s"] = (now_s - 365 * DAY_S * random.random(count)).round()
    votes["post"], votes["voter"] = random.integers(count, size=len(votes)), random.integers(people, size=len(votes))
    is_true = (random.random(count) < 0.75)[votes["post"]]
    votes["value"] = np.where(is_true == (random.random(len(votes)) < 0.85), 1, -1)
    votes["time_s"] = random.uniform(posts["time_s"][votes["post"]], now_s).round()
    return posts, votes


def write_files(folder, posts, votes):
    columns = ["author", "genre", "lat", "lon", "time_s"]
    rows = (f"{row},{a},{GENRES[g]},{y},{x},{t:.0f}" for row, (a, g, y, x, t) in enumerate(posts[columns].tolist()))
    (folder / "posts.csv").write_text("\n".join(["post_id,author,genre,lat,lon,time", *rows]))
    rows = (f"{post},{voter},{value},{time_s:.0f}" for _, post, voter, value, time_s in votes.tolist())
    (folder / "votes.csv").write_text("\n".join(["post_id,voter,vote,time", *rows]))
    return folder / "posts.csv", folder / "votes.csv"


def from_nothing(folder, now_s):
    print(f"| From nothing, best of {REPEATS} | 100,000 posts | 1,000,000 posts | Ratio |\n|---|---|---|---|")
    for share, who in ((0, ""), (0.1, ", a tenth by one author")):
        taken_s = []
        for count in (POSTS, 10 * POSTS):
            files = write_files(folder, *(records := community(count, share, now_s)))
            calls = (run, "credibility", "score", *files), (score, *records, ageing_at(now_s))
            taken_s.append([min(seconds(*call) for _ in range(REPEATS)) for call in calls])
        for work, small_s, large_s in zip(("`credibility score`", "The model alone"), *taken_s, strict=True):
            print(f"| {work}{who} | {small_s:.2f} s | {large_s:.1f} s | {large_s / small_s:.1f} |")


def fill_store(data, now_s):
    """The same community, moved onto the map's ways. The rider is its prolific author."""
    posts, votes = community(POSTS, 0.1, now_s)
    points = np.random.default_rng(0).choice(Planner(current_map(data)).network.graph.vertices[:, :2], POSTS)
    people = [load_key(data), *(Author(Ed25519PrivateKey.generate()) for _ in range(POSTS // POSTS_A_PERSON))]
    places = (points * E7).round().astype(int).tolist()
    signed = [
        people[author].post(PostBody(time_s=int(time_s), genre=GENRES[genre], lat_e7=lat, lon_e7=lon, accuracy_m=5))
        for (author, genre, time_s), (lon, lat) in zip(
            posts[["author", "genre", "time_s"]].tolist(), places, strict=True
        )
    ]
    with closing(Store(data)) as store:
        store.add(signed)
        store.add(
            people[voter].vote(signed[post].envelope.id, VoteBody(time_s=int(time_s), value=WORDS[value]))
            for _, post, voter, value, time_s in votes.tolist()
        )
    return [each.envelope.id for each in signed[:40]]


def to_the_route(data, now_s):
    seconds(run, "map", "import", map_file("milan"), data=data)
    ids, trips = fill_store(data, now_s), referee(map_file("milan")).trips(40, seed=3)
    print("\n| On milan with that store, over HTTP | Median | Slowest of 40 |\n|---|---|---|")
    with daemon("serve", "--port", 0, "--data", data) as client:
        asks = [{end: {"lon": x, "lat": y} for end, (x, y) in zip(("from", "to"), trip, strict=True)} for trip in trips]
        client.post("/api/routes", json=asks[0])
        writes = {
            "A post": [("/api/posts", {"genre": "works", **ask["to"]}) for ask in asks],
            "A vote": [(f"/api/posts/{id_}/votes", {"value": "yes"}) for id_ in ids],
        }
        for name, requests in writes.items():
            taken_ms = []
            for (path, body), ask in zip(requests, asks, strict=True):
                time.sleep(0.5)  # so that some fall during the rebuilds that they cause
                taken_ms.append(
                    1000 * (seconds(client.post, path, json=body) + seconds(client.post, "/api/routes", json=ask))
                )
            print(f"| {name}, and then three routes | {np.median(taken_ms):.0f} ms | {max(taken_ms):.0f} ms |")


def main():
    with tempfile.TemporaryDirectory() as folder:
        from_nothing(Path(folder), time.time())
        to_the_route(Path(folder, "data"), time.time())


if __name__ == "__main__":
    main()
