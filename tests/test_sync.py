"""The chair's side of sync: three chairs through every mishap, a hub that lies, and files."""

import gzip
import io
import shutil
import tempfile
from contextlib import closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, rule

from tests.drawing import moved
from tests.running import refusal, run
from tests.syncing import HERE, Chair, Hub
from tests.test_hub import JPEG, NAME, body
from wheelchair.errors import NotReadyError, RefusalError
from wheelchair.hub import backups
from wheelchair.hub.tables import sqlite_url
from wheelchair.navigator.sharing import pause_s
from wheelchair.store.bodies import Source
from wheelchair.store.records import Author
from wheelchair.store.sharing import SharingStore
from wheelchair.sync.carrying import read_records, write_records
from wheelchair.sync.link import Link, hub_address
from wheelchair.sync.member import Member
from wheelchair.sync.wire import Ask, Cursor, Photo, Reply, packed

WHO = st.integers(0, 2)


class Community(RuleBasedStateMachine):
    posts = Bundle("posts")

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.hub = Hub(sqlite_url(self.folder / "hub.sqlite"))
        self.chairs = [Chair(self.folder / str(number), self.hub) for number in range(3)]
        self.authors, self.said, self.votes, self.follows, self.erased = {}, {}, {}, set(), set()
        self.back_up()

    @rule(target=posts, who=WHO, metres=st.integers(0, 30), has_photo=st.booleans(), is_sent=st.booleans())
    def post(self, who, metres, has_photo, is_sent):
        post = self.chairs[who].post(comment := f"<{len(self.authors)}>", at=moved(HERE, metres))
        self.authors[post], self.said[post] = who, (comment, (NAME,) * has_photo)
        if has_photo:
            self.chairs[who].pen.add_photo(post, JPEG)
        for each in (self.chairs[who], *self.chairs) if is_sent else ():
            each.sync(self.hub)
        return post

    @rule(post=posts, who=WHO, value=st.sampled_from(["yes", "so-so", "no"]))
    def vote(self, post, who, value):
        if self.chairs[who].board.store.post_body(post):
            self.chairs[who].vote(post, value)
            self.votes[post, who] = value

    @rule(post=posts)
    def withdraw(self, post):
        if post in self.said:
            self.chairs[self.authors[post]].pen.withdraw(post)
            self.erased.add(self.said.pop(post)[0].encode())

    @rule(who=WHO, step=st.integers(1, 2), on=st.booleans())
    def follow(self, who, step, on):
        self.chairs[who].pen.follow(self.chairs[whom := (who + step) % 3].key, on)
        (self.follows.add if on else self.follows.discard)((who, whom))

    @rule(who=WHO, most=st.sampled_from([1, 2000]))
    def sync(self, who, most):
        self.chairs[who].sync(self.hub, most)

    @rule(who=WHO, after=st.integers(0, 2))
    def lose_a_reply(self, who, after):
        with suppress(NotReadyError):
            self.chairs[who].sync(self.hub.losing_reply(after), 2)

    @rule(who=WHO)
    def crash_while_storing_a_page(self, who):
        def die(*_):
            raise SystemExit

        with pytest.MonkeyPatch.context() as patch, suppress(SystemExit):
            patch.setattr(SharingStore, "write_note", die)
            self.chairs[who].sync(self.hub)
        self.chairs[who].restart()

    @rule()
    def back_up(self):
        backups.back_up(self.hub.database, self.folder / "backup")

    @rule(is_disk_lost=st.booleans())
    def restore(self, is_disk_lost):
        if is_disk_lost:
            self.hub.close()
            (self.folder / "hub.sqlite").unlink()
            self.hub = Hub(self.hub.url)
        backups.restore(self.hub.database, self.folder / "backup")

    @rule(who=WHO, days=st.sampled_from([-400, -1, 0, 1, 400]))
    def skew(self, who, days):
        self.chairs[who].skew_s = days * 86_400

    def teardown(self):
        everyone = [*self.chairs, Chair(self.folder / "newcomer")]
        try:
            for each in (*everyone, *everyone):
                each.sync(self.hub)
            self.check(everyone)
        finally:
            for each in (*everyone, self.hub):
                each.close()
            shutil.rmtree(self.folder)

    def check(self, everyone):
        scores = [{id_: post.credibility for id_, post in each.posts().items()} for each in everyone]
        assert all(each == scores[0] for each in scores)
        for chair in everyone:
            store, ledger = chair.board.store, chair.board.ledger
            assert {id_: (post.body.comment, post.body.photos) for id_, post in chair.posts().items()} == self.said
            assert all(store.photo(id_, name) == JPEG for id_, (_, names) in self.said.items() for name in names)
            number = [store.person_number(each.key) for each in self.chairs]
            follows = {(who, whom) for who in range(3) for whom in store.followed_by(self.chairs[who].key)}
            assert follows == {(who, number[whom]) for who, whom in self.follows}
            assert set(ledger.votes_in_force()[["post", "voter", "value"]].tolist()) == {
                (store.post_number(post), number[who], ["no", "so-so", "yes"].index(value) - 1)
                for (post, who), value in self.votes.items()
                if post in self.said
            }
        for held in (self.hub.everything(), *(each.disk() for each in everyone)):
            assert not any(b'"comment":"' + words in held for words in self.erased)


TestCommunity = Community.TestCase
TestCommunity.settings = settings(max_examples=12, stateful_step_count=30)


def lying(liar, records=(), **more):
    def link(ask):
        verdicts = [{"verdict": "accepted"}] * (len(ask.records) + len(ask.photos))
        return Reply(
            **{"hub": liar.name, "cursor": Cursor(mark="m"), "records": list(records), "verdicts": verdicts} | more
        )

    return link


def test_a_hub_that_lies_cannot_touch_what_the_rider_has(chair):
    rider, other, liar = chair(), chair().pen.rider, Author(Ed25519PrivateKey.generate())
    rider.pen.add_photo(own := rider.post("own"), JPEG)
    source = Source(name="list", id="1")
    theirs, listed = other.post(body("theirs")), rider.pen.rider.imported(source, body("listed", source=source))
    rider.board.store.add([theirs, listed])
    rider.vote(theirs.envelope.id)
    before = {id_: (post.body, post.blocks) for id_, post in rider.posts().items()}
    records = rider.board.store.records_since(0, 99)[1]
    envelope, signature, text, _ = packed(other.revised(theirs.envelope, body("revised")))
    lies = [
        *(packed(liar.decree("removal", name)) for name in (own, rider.key, NAME, listed.envelope.id)),
        *((*packed(record)[:3], 0) for record in records if record.envelope.author == rider.key),  # received in 1970
        packed(liar.imported(source, None, counter=99)),
        packed(liar.decree("enrolment", rider.key)),
        packed(other.decree("removal", theirs.envelope.id)),
        (envelope, signature, None, None),
        (envelope, signature, text.replace("revised", "forged"), None),
        "junk",
    ]
    asked, link = [], lying(liar, lies, photos=[Photo(post=own, jpeg=JPEG + b"!")])
    for _ in range(2):
        rider.sync(lambda ask: asked.append(ask) or link(ask))
    assert {id_: (post.body, post.blocks) for id_, post in rider.posts().items()} == before
    assert rider.board.store.photo(own, NAME) == JPEG
    assert JPEG + b"!" not in rider.disk()
    assert [ask.records for ask in asked] == [[], []]  # the rider never joined


@pytest.mark.parametrize("lie", [{"reset": True, "more": True}, {"verdicts": [{"verdict": "refused"}]}])
def test_a_hub_that_makes_no_sense_is_left(chair, lie):
    with pytest.raises(RefusalError, match="makes no sense"):
        chair().sync(lying(Author(Ed25519PrivateKey.generate()), **lie))


@contextmanager
def answering(content, status=200, length=None, **headers):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response_only(status)
            for name, value in {"Content-Length": length or len(content), **headers}.items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(content)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            with closing(Link(f"http://127.0.0.1:{server.server_port}")) as link:
                yield link
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda: answering(gzip.compress(bytes(1 << 26)), Content_Encoding="gzip"), "too large"),
        (lambda: answering(bytes(9 << 20)), "too large"),
        (lambda: answering(b"junk", Content_Encoding="gzip"), "cannot be reached"),
        (lambda: answering(b'{"hub": "', length=99), "cannot be reached"),
        (lambda: answering(b"<html>Sign in to this Wi-Fi</html>"), "does not answer as a hub"),
        (lambda: answering(b"[" * 100_000), "does not answer as a hub"),
        (lambda: answering(b"", 307, Location="/elsewhere"), "status 307"),
        (lambda: answering(b'{"detail": "no\\u001b[2J"}', 422), r"^no\[2J$"),
    ],
)
def test_a_bad_answer_is_dropped_with_its_cause(answer, words):
    with answer() as link, pytest.raises(RefusalError, match=words):
        link.exchange(Ask())


def test_plain_http_is_for_loopback_alone(tmp_path):
    for address in ("http://hub.example.org", "HTTP://127.0.0.1.example.org", "http://192.0.2.1:8700"):
        with pytest.raises(RefusalError, match="plain HTTP"):
            hub_address(address)
    for address in ("ftp://hub.example.org", "", "https://", "http://127.0.0.1@hub.example.org"):
        with pytest.raises(RefusalError, match="not a hub's address"):
            hub_address(address)
    assert hub_address(" Hub.Example.org/ ") == "https://hub.example.org"
    assert hub_address("http://[::1]:8700") == "http://[::1]:8700"
    assert "No hub is set" in refusal("sync", data=tmp_path)


def test_a_chair_backs_off_and_takes_smaller_pages(navigator, monkeypatch):
    assert [pause_s(failures, 0.5) for failures in (0, 1, 2, 3, 9999)] == pytest.approx([30, 30, 60, 120, 300])
    pages = []

    def unreachable(_self, _address, most, _check):
        pages.append(most)
        raise NotReadyError("The hub cannot be reached.")

    monkeypatch.setattr(Member, "sync", unreachable)
    Member(navigator.data).set(hub="https://hub.example.org")
    for now_s in range(0, 400, 5):
        navigator.sharing.keep_up(now_s, Event())
    assert pages == [1000, 250, 62, 15]
    assert navigator.snapshot()["sync"]["problem"] == "The hub cannot be reached."


def test_a_private_answer_leaves_the_shared_vote_as_it_was(hub, chair):
    author, voter = chair(hub), chair(hub)
    post = author.post()
    for each in (author, voter):
        each.sync(hub)
    voter.vote(post, "yes")
    voter.vote(post, "no", private=True)
    for each in (voter, author):
        each.sync(hub)
    assert ("1 newcomer agrees" in author.posts()[post].reasons, voter.posts()[post].own_vote) == (True, "no")


def test_a_key_that_was_erased_elsewhere_is_replaced(hub, chair):
    rider = chair(hub)
    rider.post("shared")
    rider.post("mine alone", private=True)
    rider.sync(hub)
    old = rider.key
    hub.verdicts(rider.pen.rider.erasure())
    rider.sync(hub)
    rider.post("later")
    assert (rider.comments(), rider.key != old) == (["later", "mine alone"], True)


def test_two_chairs_exchange_a_file(chair, tmp_path):
    first, second, file = chair(), chair(), tmp_path / "records"
    first.pen.add_photo(post := first.post("shared"), JPEG)
    first.post("mine alone", private=True)
    first.vote(post, private=True)
    assert "Wrote 1 records" in run("sync", "--save", file, data=first.data).stderr
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n").replace(b"\n{", b"\n{torn\n\n{", 1))
    assert "Took 1 records and 1 photos. Dropped 1" in run("sync", "--load", file, data=second.data).stderr
    assert (second.comments(), second.board.store.photo(post, NAME)) == (["shared"], JPEG)
    first.pen.withdraw(post)
    with closing(SharingStore(first.data)) as giver, closing(SharingStore(second.data)) as taker:
        write_records(giver, newer := io.BytesIO())
        for content in (newer.getvalue(), file.read_bytes()):
            read_records(second.data, taker, io.BytesIO(content))
    assert second.comments() == []
    assert "not a file of records" in refusal("sync", "--load", first.data / "key.pem", data=second.data)
