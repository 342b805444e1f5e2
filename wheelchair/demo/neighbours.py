"""The made-up district's posts and votes, signed by keys that exist only while it is set up."""

from collections.abc import Iterator

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from routing.hazards import Place
from wheelchair.demo.district import position
from wheelchair.posts.writing import post_body
from wheelchair.store.bodies import Details, Genre, VoteBody, VoteValue, shared_time_s
from wheelchair.store.records import Author, Record

AUTHORS = 4
# Genre, metres east and north, comment, and the votes of the other authors.
POSTS: list[tuple[Genre, int, int, str, list[VoteValue]]] = [
    ("works", 339, 275, "Sidewalk dug up outside the library", ["yes", "yes"]),
    ("works", 9, 60, "Cable works, about half the width is left", ["so-so"]),
    ("works", 480, 9, "Scaffolding on the sidewalk", ["no"]),
    ("obstacle", 170, 229, "Market stalls on Saturdays", ["yes"]),
    ("surface", 280, 101, "Broken slabs", []),
    ("toilet", 240, 350, "Roomy, with rails on both sides", ["yes", "yes", "yes"]),
    ("toilet", 150, 22, "Inside the station, ask for the key", ["yes"]),
    ("lift", 119, 133, "Fits a powered chair", ["yes", "yes"]),
    ("parking", 400, 235, "Two wide bays", ["yes"]),
    ("food", 250, 90, "Level entrance and low tables", ["yes", "so-so"]),
    ("charging", 360, 305, "Sockets by the reading room", []),
]


def made_up_records(now_s: float) -> Iterator[Record]:
    authors = [Author(Ed25519PrivateKey.generate()) for _ in range(AUTHORS)]
    for number, (genre, x_m, y_m, comment, votes) in enumerate(POSTS):
        posted_s = now_s - 3600 * (len(POSTS) - number)
        body = post_body(genre, Place(position(x_m, y_m)), posted_s, Details(comment=comment))
        yield (post := authors[number % AUTHORS].post(body))
        for offset, value in enumerate(votes, 1):
            voter = authors[(number + offset) % AUTHORS]
            yield voter.vote(post.envelope.id, VoteBody(time_s=shared_time_s(now_s), value=value))
