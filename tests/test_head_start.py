"""A start from what was kept gives the routes of a start from nothing."""

import shutil
import time
from contextlib import closing

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from routing.answer import to_json
from routing.hazards import Place
from routing.importer.sources import Sources
from routing.plan import Trip
from tests.drawing import MANUAL, moved
from wheelchair.clock import Clock
from wheelchair.maps.importing import import_map
from wheelchair.navigator import Navigator, remembering
from wheelchair.posts.ageing import DAY_S
from wheelchair.posts.head_start import HEAD_START_FILE, read_head_start
from wheelchair.posts.writing import post_body
from wheelchair.store.bodies import Details
from wheelchair.store.database import STORE_FILE, Store
from wheelchair.store.records import Author
from wheelchair.sync.member import Member

STRANGER = Author(Ed25519PrivateKey.generate())


def reported(data, place, genre="steps"):
    with closing(Store(data)) as store:
        store.add([record := STRANGER.post(post_body(genre, place, time.time(), Details(comment="a secret")))])
    return record.envelope.id


@pytest.fixture
def own(block, data, monkeypatch):
    """The rider's report of works, in a head start with a stranger's report."""
    monkeypatch.setattr(remembering, "FROM_POSTS", 0)
    monkeypatch.setattr(remembering, "AT_MOST_EVERY_S", 0)
    reported(data, Place(block["x"], stretch=(block["x"][1::-1], block["D"][1::-1])))
    with closing(Navigator(data)) as navigator:
        post = navigator.posts.add("works", Place(block["w"]))
        navigator.keep_up()
    assert len(read_head_start(data).worked.hazards) == 2
    return post.id


def answers(block, data, days=0):
    with closing(Navigator(data, create=False, clock=Clock(system=lambda: time.time() + days * DAY_S))) as navigator:
        return [to_json(navigator.routes(Trip(block[a], block[b], navigator.limits()))) for a, b in ("AB", "CD", "Ba")]


def as_from_nothing(block, data, days=0):
    found = answers(block, data, days)
    (data / HEAD_START_FILE).unlink()
    assert found == answers(block, data, days)
    return found


@pytest.mark.usefixtures("own")
def test_it_spares_reading_the_posts_and_holds_no_text(block, data, monkeypatch):
    before = answers(block, data)
    with monkeypatch.context() as patched:
        patched.delattr(Store, "sightings")
        assert answers(block, data) == before
    assert b"secret" not in (data / HEAD_START_FILE).read_bytes()
    assert as_from_nothing(block, data) == before


@pytest.mark.parametrize("since", ["a report", "a withdrawal", "a year", "a new map"])
def test_what_has_happened_since_counts(block, data, own, since):
    before = answers(block, data)
    if since == "a report":
        reported(data, Place(block["P"]))
    elif since == "a withdrawal":
        with closing(Navigator(data)) as navigator:
            navigator.posts.withdraw(own)
    elif since == "a new map":
        block.path.write_text(block.path.read_text().replace('v="crossing"', 'v="sidewalk"'))
        import_map(Sources([block.path]), data, MANUAL)
    assert as_from_nothing(block, data, days=365 * (since == "a year")) != before


@pytest.mark.usefixtures("own")
def test_a_damaged_one_is_not_used(data):
    whole = (path := data / HEAD_START_FILE).read_bytes()
    for damaged in (b"", whole[: len(whole) // 2], whole.replace(b"works", b"steps"), bytes(len(whole))):
        path.write_bytes(damaged)
        assert read_head_start(data) is None


@pytest.mark.usefixtures("own")
def test_that_of_another_store_is_not_used(data):
    shutil.copy(data / "spare" / STORE_FILE, data / STORE_FILE)
    assert read_head_start(data) is None


@pytest.mark.parametrize("change", ["withdraw", "move"])
def test_a_place_that_the_rider_takes_back_leaves_it(block, data, own, change):
    with closing(Navigator(data)) as navigator:
        was = navigator.world.board.ledger.posts["lat"][-1].tobytes()
        assert was in (data / HEAD_START_FILE).read_bytes()
        if change == "withdraw":
            navigator.posts.withdraw(own)
        else:
            navigator.posts.correct(own, {}, Place(moved(block["w"], 7, 2)))
        navigator.keep_up()
    assert was not in (data / HEAD_START_FILE).read_bytes()


@pytest.mark.usefixtures("own")
def test_it_is_rewritten_only_for_a_reason_and_erased_with_all_else(data):
    before = (data / HEAD_START_FILE).read_bytes()
    with closing(Navigator(data)) as navigator:
        navigator.keep_up()
    assert (data / HEAD_START_FILE).read_bytes() == before
    Member(data).erase()
    assert not (data / HEAD_START_FILE).exists()
