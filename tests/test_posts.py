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
from wheelchair.posts.ageing import DAY_S
from wheelchair.posts.board import Board
from wheelchair.posts.writing import place_fields, post_body
from wheelchair.store.bodies import Details, VoteBody
from wheelchair.store.records import Author, Record

WORLD = (-180, -90, 180, 90)
NOW_S = 1_800_000_123
ANN, BOB, CAT = (Author(Ed25519PrivateKey.from_private_bytes(bytes([number]) * 32)) for number in (1, 2, 3))


def body(genre="works", east_m=0, comment="", hour=0):
    return post_body(genre, Place(moved(TOP_LEFT, east_m)), NOW_S + 3600 * hour, Details(comment=comment))


def vote(voter, post, value="yes", counter=1):
    return voter.vote(post.envelope.id, VoteBody(time_s=NOW_S, value=value, about=post.body.gist), counter)


@pytest.fixture
def board(tmp_path):
    opened = Board(tmp_path, clock=lambda: NOW_S)
    with closing(opened.store):
        yield opened


def receive(board, *records):
    board.store.add(records)
    board.refresh()
    board.adopt_rebuilt(board.ledger.rebuilt(board.clock()))


def hazards_of(board):
    return {hazard.id: hazard for hazard in board.hazards.values()}


def own(board, genre="works", east_m=0, **details):
    return board.get(board.pen.post(genre, Place(moved(TOP_LEFT, east_m)), Details(**details), board.clock()))


def own_vote(board, post_id, value):
    board.pen.vote(post_id, value, board.clock())
    return board.get(post_id)


def days_later(board, days):
    board.clock = lambda: NOW_S + days * DAY_S
    assert board.ledger.is_stale(board.clock())
    receive(board)


def established(board):
    """Four riders who have checked each other's posts, far away."""
    riders = [Author(Ed25519PrivateKey.generate()) for _ in range(4)]
    posts = [riders[number % 4].post(body("toilet", 5000 + 50 * number)) for number in range(12)]
    receive(board, *posts, *(vote(rider, post) for rider in riders for post in posts))
    return riders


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
        board = Board(tmp_path_factory.mktemp("board"), clock=lambda: NOW_S)
        with closing(board.store):
            for record in records:
                board.store.add([record, record])
                board.refresh()
            receive(board)
            return {post.id: post for post in board.within(WORLD, 100)}, hazards_of(board)

    posts, _ = expected = outcome(HISTORY)
    assert outcome(shuffled) == expected
    assert len(posts) == 4
    assert posts[HISTORY[0].envelope.id].body.comment == "corrected"


def test_a_vote_rescores_its_post_at_once(board):
    receive(board, post := ANN.post(body()))
    before = board.get(post.envelope.id).credibility
    assert own_vote(board, post.envelope.id, "yes").credibility > before
    assert own_vote(board, post.envelope.id, "no").credibility < before
    assert board.get(post.envelope.id).own_vote == "no"


def test_withdrawal_erases_the_text_from_the_disk(board, tmp_path):
    post = own(board, comment="outside my own front door")
    assert b"front door" in (tmp_path / "store.sqlite").read_bytes()
    board.pen.withdraw(post.id)
    board.refresh()
    assert not any(b"front door" in path.read_bytes() for path in tmp_path.iterdir())
    assert not board.hazards
    with pytest.raises(NotFoundError):
        board.get(post.id)


def test_only_its_author_changes_or_withdraws_a_post(board):
    receive(board, post := ANN.post(body()))
    with pytest.raises(RefusalError, match="Only its author"):
        board.pen.withdraw(post.envelope.id)
    with pytest.raises(RefusalError, match="Only its author"):
        board.pen.correct(post.envelope.id, {"comment": "mine now"})


def test_a_record_tells_the_hour_and_no_more(board):
    assert own(board).body.time_s == 1_800_000_000


def test_the_riders_own_barrier_blocks_a_strangers_costs_and_a_facility_is_no_hazard(board):
    receive(board, strangers := ANN.post(body()), ANN.post(body("ramp")))
    mine = own(board, east_m=100)
    assert {hazard.id: hazard.blocks for hazard in board.hazards.values()} == {
        mine.id: True,
        strangers.envelope.id: False,
    }


def test_three_established_riders_make_a_barrier_block_and_the_reasons_say_so(board):
    riders = established(board)
    receive(board, post := ANN.post(body("steps")), *(vote(rider, post) for rider in riders[:3]), vote(CAT, post, "no"))
    days_later(board, 2)
    found = board.get(post.envelope.id)
    assert found.blocks
    assert "; ".join(found.reasons) == "3 riders agree; 1 newcomer disagrees; seen 2 days ago"


@pytest.mark.parametrize(
    ("change", "keeps_votes"),
    [
        ({"comment": "corrected"}, True),
        ({"genre": "works"}, False),
        ({"measure": 20}, False),
        (place_fields(Place(moved(TOP_LEFT, 300))), False),
        ({"stretch_e7": ((0, 0), (1, 1))}, False),
    ],
)
def test_an_author_cannot_carry_votes_to_another_claim(board, change, keeps_votes):
    post = ANN.post(body("kerb"))
    receive(board, post, *(vote(rider, post) for rider in established(board)))
    board.store.add([ANN.post(post.body.model_copy(update=change), post.envelope.nonce, 2)])
    assert board.get(post.envelope.id).blocks == keeps_votes


@pytest.mark.parametrize(("keys", "most"), [(1, 2), (600, 6)])
def test_a_flood_of_reports_costs_no_more_than_a_few(board, keys, most):
    authors = [Author(Ed25519PrivateKey.generate()) for _ in range(keys)]
    receive(board, *(authors[number % keys].post(body(east_m=number / 10)) for number in range(600)))
    assert not any(hazard.blocks for hazard in board.hazards.values())
    assert sum(hazard.probability for hazard in board.hazards.values()) < 2.2 * most  # in two neighbourhoods at most


def test_the_riders_own_works_block_then_cost_then_clear_and_can_be_renewed(board):
    works, steps = own(board), own(board, "steps", 100)
    for days, expected in ((5, True), (25, False), (90, None)):
        days_later(board, days)
        assert getattr(hazards_of(board).get(works.id), "blocks", None) == expected
        assert hazards_of(board)[steps.id].blocks
    assert board.get(works.id).is_cleared
    assert board.get(works.id).reasons == ["nobody else has checked it", "seen 3 months ago", "it may have gone since"]
    assert own_vote(board, works.id, "yes").blocks


def test_the_riders_own_word_on_a_strangers_report_counts_first_for_them(board):
    receive(board, post := ANN.post(body()), twin := BOB.post(body(east_m=3)))
    assert own_vote(board, post.envelope.id, "yes").blocks
    assert own_vote(board, post.envelope.id, "no").is_cleared
    assert board.hazards == {}
    assert [each.id for each in board.alike(post.envelope.id)] == [twin.envelope.id]

    days_later(board, 1)
    receive(board, again := CAT.post(body(hour=24)))
    assert list(hazards_of(board)) == [again.envelope.id]


def test_neighbours_with_other_names_are_other_things_and_one_no_spares_the_kerb_opposite(board):
    cafe, ramen = (own(board, "food", east_m, name=name) for east_m, name in ((0, "Cafe"), (3, "Ramen")))
    assert cafe.thing != ramen.thing
    assert [each.id for each in board.alike(cafe.id)] == [ramen.id]
    receive(board, near := ANN.post(body("kerb", 100)), opposite := BOB.post(body("kerb", 107)))
    own_vote(board, near.envelope.id, "no")
    assert list(hazards_of(board)) == [opposite.envelope.id]


def test_one_no_from_the_rider_does_not_open_what_others_have_confirmed(board):
    post = ANN.post(body("steps"))
    receive(board, post, *(vote(rider, post) for rider in established(board)))
    assert own_vote(board, post.envelope.id, "no").blocks


def test_the_key_and_the_store_are_private_and_last(board, tmp_path):
    post = own(board)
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
