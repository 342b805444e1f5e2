"""Signed records, the store, and what the scores mean for routing."""

import sqlite3
from contextlib import closing

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import given, settings
from hypothesis import strategies as st

from routing.hazards import Place
from tests.drawing import TOP_LEFT, moved
from wheelchair.errors import NotFoundError, RefusalError, StorageError
from wheelchair.posts.board import Board, post_body
from wheelchair.store.bodies import VoteBody
from wheelchair.store.records import Author, Record

WORLD = (-180, -90, 180, 90)
NOW_S = 1_800_000_123
ANN, BOB, CAT = (Author(Ed25519PrivateKey.from_private_bytes(bytes([number]) * 32)) for number in (1, 2, 3))


def body(genre="works", east_m=0, comment="", hour=0):
    return post_body(genre, Place(moved(TOP_LEFT, east_m)), comment, None, NOW_S + 3600 * hour)


def vote(voter, post, value="yes", counter=1):
    return voter.vote(post.envelope.id, VoteBody(time_s=NOW_S + 36_000, value=value), counter)


@pytest.fixture
def board(tmp_path):
    opened = Board(tmp_path)
    with closing(opened.store):
        yield opened


def receive(board, *records):
    board.store.add(records)
    board.refresh()
    board.adopt_rebuilt(board.ledger.rescored())


def test_a_record_that_was_tampered_with_is_refused():
    record, other = ANN.post(body(comment="open")), BOB.post(body())
    envelope, signature, content = record.envelope_bytes, record.signature, record.body_bytes
    with pytest.raises(RefusalError, match="body"):
        Record.verify(envelope, signature, content.replace(b"open", b"shut"))
    with pytest.raises(RefusalError, match="signature"):
        Record.verify(envelope.replace(b'"counter":1', b'"counter":2'), signature, content)
    stolen = other.envelope_bytes.replace(other.envelope.id.encode(), record.envelope.id.encode())
    with pytest.raises(RefusalError, match="does not belong"):
        Record.verify(stolen, BOB._key.sign(stolen), other.body_bytes)
    assert Record.verify(envelope, signature, None).body is None  # erased, and still signed


def history():
    first, second, third, gone = (ANN.post(body(east_m=50 * n, hour=n)) for n in range(4))
    bobs = BOB.post(body(east_m=20))
    return [
        *(first, second, third, gone, bobs),
        ANN.post(body(comment="corrected"), first.envelope.nonce, 2),
        *(ANN.post(body(comment=text), second.envelope.nonce, 2) for text in ("one", "other")),
        ANN.withdrawal(gone.envelope.nonce),
        ANN.post(body(comment="too late"), gone.envelope.nonce, 9),
        *(vote(BOB, first, "no"), vote(BOB, first, "yes", 2), vote(BOB, gone), vote(ANN, bobs, "no")),
        *(vote(BOB, third), BOB.withdrawal(third.envelope.id)),
    ]


HISTORY = history()


@settings(max_examples=15)
@given(st.permutations(HISTORY))
def test_the_same_records_in_any_order_give_the_same_posts_and_scores(tmp_path_factory, shuffled):
    def outcome(records):
        board = Board(tmp_path_factory.mktemp("board"))
        with closing(board.store):
            for record in records:
                board.store.add([record, record])
                board.refresh()
            receive(board)
            return {post.id: post for post in board.within(WORLD, 100)}, board.hazards

    posts, _ = expected = outcome(HISTORY)
    assert outcome(shuffled) == expected
    assert len(posts) == 4
    assert posts[HISTORY[0].envelope.id].body.comment == "corrected"


def test_a_vote_rescores_its_post_at_once(board):
    receive(board, post := ANN.post(body()))
    board.post("works", Place(TOP_LEFT), "", None, NOW_S)
    before = board.get(post.envelope.id).credibility
    assert board.vote(post.envelope.id, "yes", NOW_S).credibility > before
    assert board.vote(post.envelope.id, "no", NOW_S).credibility < before


def test_withdrawal_erases_the_text_from_the_disk(board, tmp_path):
    post = board.post("works", Place(TOP_LEFT), "outside my own front door", None, NOW_S)
    assert b"front door" in (tmp_path / "store.sqlite").read_bytes()
    board.withdraw(post.id)
    assert not any(b"front door" in path.read_bytes() for path in tmp_path.iterdir())
    assert board.take_hazard_changes() == {post.id: None}
    with pytest.raises(NotFoundError):
        board.get(post.id)


def test_only_its_author_withdraws_a_post(board):
    receive(board, post := ANN.post(body()))
    with pytest.raises(RefusalError, match="Only its author"):
        board.withdraw(post.envelope.id)


def test_a_record_tells_the_hour_and_no_more(board):
    assert board.post("toilet", Place(TOP_LEFT), "", None, NOW_S).body.time_s == 1_800_000_000


def test_the_riders_own_barrier_blocks_a_strangers_costs_and_a_facility_is_no_hazard(board):
    receive(board, strangers := ANN.post(body()), ANN.post(body("ramp")))
    own = board.post("works", Place(TOP_LEFT), "", None, NOW_S)
    assert {hazard.id: hazard.blocks for hazard in board.hazards.values()} == {
        own.id: True,
        strangers.envelope.id: False,
    }


def test_a_high_score_blocks_only_with_an_established_confirmer(board):
    flood = [ANN.post(body(east_m=number / 10)) for number in range(600)]
    receive(board, *flood, vote(BOB, flood[0]))
    assert board.get(flood[0].envelope.id).credibility > 0.9
    assert not any(hazard.blocks for hazard in board.hazards.values())
    assert sum(hazard.probability for hazard in board.hazards.values()) < 5  # capped, in two neighbourhoods at most

    bobs = [BOB.post(body("toilet", number)) for number in range(3)]
    receive(board, *bobs, *(vote(CAT, post) for post in bobs))
    assert [hazard.id for hazard in board.hazards.values() if hazard.blocks] == [flood[0].envelope.id]


def test_the_key_and_the_store_are_private_and_last(board, tmp_path):
    post = board.post("works", Place(TOP_LEFT), "", None, NOW_S)
    assert {path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {0o600}
    with closing((again := Board(tmp_path)).store):
        assert again.get(post.id).is_own


def test_a_store_from_a_newer_release_or_a_damaged_one_is_left_alone(board, tmp_path):
    with closing(sqlite3.connect(tmp_path / "store.sqlite")) as connection, connection:
        connection.execute("insert into _sqlite_migrations values (99, 'wheelchair', 'm999_future', '')")
    with pytest.raises(StorageError, match="newer release"):
        Board(tmp_path)
    (tmp_path / "store.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(StorageError, match="cannot be used"):
        Board(tmp_path)
    assert (tmp_path / "store.sqlite").read_bytes() == b"not a database" * 100
