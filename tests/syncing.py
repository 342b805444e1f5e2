"""Chairs and a hub in one process. All that passes between them is written out as it would be on the wire."""

from contextlib import closing

import orjson

from routing.geo import Position
from routing.hazards import Place
from wheelchair.errors import NotReadyError
from wheelchair.hub import moderating
from wheelchair.hub.exchanging import exchange
from wheelchair.hub.tables import Database, metadata
from wheelchair.posts.board import Board
from wheelchair.store.bodies import Details
from wheelchair.store.sharing import SharingStore
from wheelchair.sync.session import Session
from wheelchair.sync.wire import Ask, Reply, areas_over, packed

NOW_S = 1_800_000_000.0
HERE, FAR = Position(50.77, 6.08), Position(35.66, 139.70)


class Hub:
    def __init__(self, url):
        self.url, self.database, self.now_s = url, Database(url), NOW_S

    def close(self):
        self.database.close()

    def __call__(self, ask):
        heard = Ask.model_validate_json(ask.model_dump_json(exclude_defaults=True))
        return Reply.model_validate_json(
            exchange(self.database, heard, self.now_s).model_dump_json(exclude_defaults=True)
        )

    def enrol(self, key):
        moderating.enrol(self.database, key, *moderating.invite(self.database, 1, self.now_s), self.now_s)

    def verdicts(self, *records):
        given = [packed(each) if hasattr(each, "envelope") else each for each in records]
        return [each.verdict for each in self(Ask(records=given, most=0)).verdicts]

    def everything(self):
        with self.database.reading() as connection:
            rows = [row for table in metadata.sorted_tables for row in connection.execute(table.select())]
        return b" ".join(each if isinstance(each, bytes) else str(each).encode() for row in rows for each in row)

    def losing_reply(self, number):
        """A link that breaks after the hub has acted on this request."""
        heard = []

        def link(ask):
            heard.append(self(ask))
            if len(heard) > number:
                raise NotReadyError("cut")
            return heard[-1]

        return link


class Chair:
    def __init__(self, data, hub=None, at=HERE):
        self.data, self.at, self.is_joined, self.skew_s = data, at, hub is not None, 0.0
        self.board = Board(data, clock=lambda: NOW_S)
        if hub:
            hub.enrol(self.key)

    def close(self):
        self.board.store.close()

    def restart(self):
        self.close()
        self.board = Board(self.data, clock=lambda: NOW_S)

    @property
    def pen(self):
        return self.board.pen

    @property
    def key(self):
        return self.pen.rider.name

    def post(self, comment="", genre="works", at=None, **details):
        return self.pen.post(genre, Place(at or self.at), Details(comment=comment, **details), NOW_S + self.skew_s)

    def vote(self, post_id, value="yes", **named):
        self.pen.vote(post_id, value, NOW_S + self.skew_s, **named)

    def sync(self, link, most=2000, address="hub"):
        areas = areas_over((self.at.lon, self.at.lat, self.at.lon, self.at.lat))
        try:
            with closing(SharingStore(self.data)) as store:
                return Session(self.data, store, address, areas, is_joined=self.is_joined).run(link, most)
        finally:
            self.board.refresh()

    def posts(self):
        """By id, with scores rebuilt from nothing."""
        self.board.refresh()
        self.board.adopt_rebuilt(self.board.ledger.rebuilt(NOW_S))
        return {post.id: post for post in self.board.within((-180, -90, 180, 90), 10_000)}

    def comments(self):
        return sorted(post.body.comment for post in self.posts().values())

    def disk(self):
        return b"".join(path.read_bytes() for path in self.data.rglob("*.sqlite"))


def resigned(author, record, body=None, **changes):
    """Truly signed, whatever it says."""
    envelope = orjson.dumps(orjson.loads(record.envelope_bytes) | changes)
    return envelope.decode(), author._key.sign(envelope).hex(), body or record.body_bytes.decode(), None
