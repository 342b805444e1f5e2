"""Follows, mutes and "who knows about" in our own community."""

import asyncio
import io
import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import httpx
import pytest

from tests.test_posts import ANN, BOB, CAT, NOW_S, WORLD, body, established, receive, vote
from wheelchair.errors import RefusalError
from wheelchair.http.app import create_app
from wheelchair.navigator import Navigator
from wheelchair.people.genres import GENRE_WORDS
from wheelchair.posts.board import Board
from wheelchair.store.bodies import GENRES, FollowBody, Source
from wheelchair.store.database import Store
from wheelchair.store.pseudonyms import pseudonym
from wheelchair.store.records import Record
from wheelchair.upkeep.archives import restore, write_backup


@pytest.fixture
def board(tmp_path):
    opened = Board(tmp_path / "data", clock=lambda: NOW_S)
    with closing(opened.store):
        yield opened


class Client:
    """Of the real application, in this process."""

    def __init__(self, navigator):
        self.navigator, self.board, self._app = navigator, navigator.world.board, create_app(navigator)
        self.get, self.put = partial(self._ask, "GET"), partial(self._ask, "PUT")

    def _ask(self, method, path, **given):
        client = httpx.AsyncClient(transport=httpx.ASGITransport(self._app), base_url="http://127.0.0.1")
        with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop on this one
            return thread.submit(asyncio.run, client.request(method, path, **given)).result()


@pytest.fixture
def client(tmp_path):
    with closing(Navigator(tmp_path)) as navigator:
        yield Client(navigator)


def who(client, words=""):
    return [person["id"] for person in client.get("/api/people", params={"q": words}).json()["people"]]


def switch(client, person, what, on=True):
    return client.put(f"/api/people/{person.name}/{what}", json={"on": on})


def shown(board):
    return {post.id: post for post in board.within(WORLD, 100)}


@pytest.mark.parametrize("count", [2, 3])
def test_follows_end_alike_in_any_order(tmp_path, count):
    records = [ANN.follow(BOB.name, on, counter) for counter, on in enumerate((True, False, True)[:count], 1)]
    for order in itertools.permutations(records):
        with closing(Store(tmp_path, create=False)) as store:
            store.add(Record.verify(each.envelope_bytes, each.signature, each.body_bytes) for each in order)
            assert store.followed_by(ANN.name) == ({store.person_number(BOB.name)} if count == 3 else set())


def test_a_pair_cannot_have_a_second_follow():
    second = ANN._sign("follow", "0" * 64, 1, BOB.name, FollowBody())
    with pytest.raises(RefusalError, match="does not belong"):
        Record.verify(second.envelope_bytes, second.signature, second.body_bytes)


def test_people_are_found_by_words_and_genres(client):
    assert who(client, "lift") == []
    source = Source(name="list", id="1")
    listed = ANN.imported(source, body("toilet", 90).model_copy(update={"source": source}))
    lift = ANN.post(body("lift", 0, "Shibuya, east exit"))
    receive(client.board, lift, BOB.post(body("toilet", 50)), listed)
    assert who(client, "lifts at Shibuya") == who(client, "えれべーたー") == [ANN.name]
    assert who(client, "トイレ") == who(client, '"toilet"*') == [BOB.name]
    assert who(client, '" NEAR(') == who(client, "\0") == []
    assert client.get(f"/api/posts/{listed.envelope.id}").json()["author"] is None
    assert client.get(f"/api/posts/{lift.envelope.id}").json()["author"] == {
        "id": ANN.name,
        "name": pseudonym(ANN.name),
    }
    receive(client.board, ANN.revised(lift.envelope, body("lift", 0, "Ebisu")))
    assert (who(client, "shibuya"), who(client, "ebisu")) == ([], [ANN.name])
    receive(client.board, ANN.withdrawal(lift.envelope.nonce))
    assert who(client, "lift") == []
    assert set(GENRE_WORDS) == set(GENRES)


def test_following_changes_the_ranking_and_can_be_undone(client):
    receive(
        client.board, ANN.post(body("lift")), BOB.post(body("lift", 500)), CAT.follow(BOB.name), CAT.follow(ANN.name)
    )
    receive(client.board, CAT.follow(ANN.name, on=False, counter=2))
    for on, first in ((True, BOB), (False, ANN), (True, BOB)):
        assert switch(client, CAT, "follow", on).json()["followed"] == on
        assert who(client, "lift")[0] == first.name
        assert who(client) == [CAT.name] * on
    assert client.navigator.people.followed_numbers() == {client.board.store.person_number(CAT.name)}
    assert switch(client, client.board.pen.rider, "follow").status_code == 422
    assert client.put("/api/people/source:list/follow", json={"on": True}).status_code == 404


def test_a_muted_person_is_hidden_but_can_be_found_again(client):
    receive(client.board, post := ANN.post(body("steps", 0, "rude")))
    seq, address = client.board.store.last_seq(), f"/api/posts/{post.envelope.id}"
    assert who(client, "steps") == [ANN.name]
    assert switch(client, ANN, "mute").json()["muted"]
    assert (who(client, "steps"), who(client), client.board.hazards) == ([], [ANN.name], {})
    assert client.get("/api/posts").json()["features"] == []
    assert client.get(address).status_code == 404
    person = client.get(f"/api/people/{ANN.name}").json()
    assert (person["posts"], person["recent"][0]["comment"]) == (1, "rude")
    assert client.board.store.last_seq() == seq
    switch(client, ANN, "mute", on=False)
    assert who(client, "steps") == [ANN.name]
    assert [hazard.id for hazard in client.board.hazards.values()] == [post.envelope.id]


def test_a_muted_persons_votes_do_not_count_even_after_a_rebuild(board):
    voter = established(board)[0]
    receive(board, post := ANN.post(body("steps")))
    before = board.get(post.envelope.id)
    receive(board, vote(voter, post, "no"))
    disputed = board.get(before.id).credibility
    board.mute(voter.name, True)
    receive(board)
    # Not quite as before: the genre's base rate stays the one that the whole community's votes gave.
    assert disputed + 0.1 < board.get(before.id).credibility <= before.credibility
    assert board.get(before.id).reasons == before.reasons


def test_muting_opens_no_barrier(board):
    riders = established(board)
    sure, seen = ANN.post(body("steps", 0, "rude")), ANN.post(body("steps", 300))
    receive(board, sure, seen, ANN.post(body("steps", 600)), *(vote(rider, sure) for rider in riders))
    board.pen.vote(seen.envelope.id, "yes", NOW_S)
    for person in (ANN, *riders):
        board.mute(person.name, True)
    receive(board)
    assert {hazard.id for hazard in board.hazards.values()} == set(shown(board)) == {sure.envelope.id, seen.envelope.id}
    assert all(hazard.blocks for hazard in board.hazards.values())
    assert board.get(sure.envelope.id).body.comment == ""
    assert "muted" in board.get(sure.envelope.id).reasons[-1]


def test_a_backup_carries_follows_and_mutes(board, tmp_path):
    board.pen.follow(ANN.name, True)
    board.mute(BOB.name, True)
    write_backup(tmp_path / "data", file := io.BytesIO())
    restore(tmp_path / "new", file)
    with closing((restored := Board(tmp_path / "new")).store) as store:
        assert restored.muted == {BOB.name}
        assert store.followed_by(board.pen.rider.name) == {store.person_number(ANN.name)}
