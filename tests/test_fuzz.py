"""The parsers that we wrote, fed with near misses of real input. EXAMPLES=20000 searches for longer."""

import math
import os
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import reduce
from hashlib import sha256
from operator import xor

import numpy as np
import orjson
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_bridge.chairs import whill
from firmware_bridge.gpsd_receiver import read_report
from firmware_bridge.nmea import NmeaDecoder
from firmware_bridge.readings import Fix
from routing.facts import FACTS
from routing.geo import Position
from routing.hazards import Place
from routing.importer.osm_hours import opening_hours, without_conditions
from routing.importer.osm_tags import POINT_KEYS, point_facts, way_facts
from wheelchair.demo.chair import nmea_sentences
from wheelchair.errors import RefusalError
from wheelchair.places.osm_places import places_in
from wheelchair.posts.board import Board
from wheelchair.posts.writing import post_body
from wheelchair.store.bodies import PostBody
from wheelchair.store.records import Author
from wheelchair.sync.wire import unpacked

searching = settings(max_examples=int(os.environ.get("EXAMPLES", "150")))
NUMBERS = st.sampled_from(["", "-", ".", "0", "-1", "1e999", "nan", "inf", "9" * 40, "1_0", "0x1F", "²", "٣"])
SCALARS = st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | st.text(max_size=5) | NUMBERS
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3), max_leaves=4)
SENTENCES = [
    *(
        line[1:-3]
        for line in nmea_sentences(Position(35.6, 139.7), 1.0, 90.0, datetime(2027, 1, 1, tzinfo=UTC)).split()
    ),
    b"GNGST,000000.00,1.2,2.0,1.0,45.0,1.5,1.4,3.0",
]


def is_sound(fix):
    measures = [each for each in (fix.accuracy_m, fix.speed_mps, fix.heading_deg) if each is not None]
    return abs(fix.lat) <= 90 and abs(fix.lon) <= 180 and all(0 <= each < math.inf for each in measures)


@st.composite
def sentences(draw):
    """With a checksum that fits, so that the fields are read."""
    fields = draw(st.sampled_from(SENTENCES)).split(b",")
    for place in draw(st.lists(st.integers(1, len(fields) - 1), max_size=3)):
        fields[place] = draw(NUMBERS | st.text("0123456789.-eNSEWAV", max_size=12)).encode()
    body = b",".join(fields[: draw(st.just(99) | st.integers(1, len(fields)))])
    return b"$%b*%02X\r\n" % (body, reduce(xor, body))


def in_pieces(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


@searching
@given(st.lists(sentences() | st.binary(max_size=30), max_size=6).map(b"".join), st.integers(1, 60))
def test_nmea_reads_the_same_however_it_is_torn_and_gives_only_sound_fixes(data, size):
    whole, decoder = NmeaDecoder().feed(data, 0.0), NmeaDecoder()
    assert [reading for piece in in_pieces(data, size) for reading in decoder.feed(piece, 0.0)] == whole
    assert all(is_sound(each) for each in whole if isinstance(each, Fix))


@searching
@given(
    st.dictionaries(
        st.sampled_from(
            ["mode", "lat", "lon", "time", "status", "eph", "epx", "epy", "speed", "eps", "track", "alt", "climb"]
        ),
        VALUES,
        max_size=3,
    )
)
def test_gpsds_reports_give_only_sound_fixes(changes):
    reading = read_report({"mode": 3, "lat": 35.6, "lon": 139.7, "time": "2027-01-01T00:00:00Z"} | changes, None, 0.0)
    assert not isinstance(reading, Fix) or is_sound(reading)


@st.composite
def frames(draw):
    length = draw(st.sampled_from([30, 31]))
    frame = bytes([0xAF, length, 1]) + draw(st.binary(min_size=length - 2, max_size=length - 2))
    return (frame + bytes([reduce(xor, frame)]))[: draw(st.just(99) | st.integers(0, 32))]


@searching
@given(st.lists(frames() | st.binary(max_size=10), max_size=6).map(b"".join), st.integers(1, 40))
def test_a_chairs_frames_read_the_same_however_they_are_torn(data, size):
    found, unread = [], b""
    for piece in in_pieces(data, size):
        readings, unread = whill.decode(unread + piece, 0.0)
        found += readings
        assert len(unread) < whill.LONGEST_FRAME
    assert found == whill.decode(data, 0.0)[0]
    assert all(0 <= each.battery_pct <= 100 for each in found)


KEYS = [
    *POINT_KEYS,
    *["width", "est_width", "door:width", "incline", "incline:across", "level", "step_count", "height", "surface"],
]
KEYS += [
    "sidewalk",
    "sidewalk:left",
    "sidewalk:left:width",
    "foot:conditional",
    "access",
    "opening_hours",
    "amenity",
    "name",
]
WORDS = st.sampled_from(
    [*"%°'\";,-+/<>~@()", " ", "m", "cm", "ft", "in", "up", "yes", "no", "kerb", "footway", "90", "1", "08:00"]
)
TAG_VALUES = st.lists(WORDS | NUMBERS | st.text(max_size=2), max_size=5).map("".join)


@searching
@given(
    st.dictionaries(st.sampled_from(KEYS), TAG_VALUES, max_size=5),
    st.sampled_from(["footway", "residential", "steps", "elevator"]),
)
def test_any_tag_value_gives_facts_that_can_be_stored(changes, highway):
    tags = without_conditions({"highway": highway} | changes)
    assert isinstance(opening_hours(tags), str)
    for facts in filter(None, (way_facts(tags), point_facts(tags))):
        (stored,) = np.array([facts], FACTS)
        assert not any(np.isinf(stored[name]) for name in FACTS.names)
        assert not any(stored[name] < 0 for name in ("width_m", "climb_pct", "descent_pct", "kerb_up_cm", "step_count"))
    assert orjson.dumps([*places_in("n1", tags, 0.0, 0.0)])


KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))
POST = Author(KEY).post(post_body("kerb", Place(Position(48.0, 11.0)), 1.8e9), "ab" * 32)
KINDS = st.sampled_from(["post", "vote", "follow", "flag", "import", "withdrawal", "erasure", "removal", "other"])
ENVELOPES = st.dictionaries(
    st.sampled_from(["kind", "id", "nonce", "counter", "target", "version"]), KINDS | VALUES, max_size=1
)
BODIES = st.dictionaries(
    st.sampled_from([*PostBody.model_fields, "value", "about", "reason"]), VALUES | st.integers(0, 99), max_size=2
)


@searching
@given(ENVELOPES, BODIES)
def test_a_signed_record_is_refused_in_words_or_can_be_stored_and_shown(tmp_path, of_envelope, of_body):
    body = orjson.dumps(orjson.loads(POST.body_bytes) | of_body)
    envelope = orjson.dumps(orjson.loads(POST.envelope_bytes) | {"body_hash": sha256(body).hexdigest()} | of_envelope)
    record = None
    with suppress(RefusalError):
        record = unpacked([envelope.decode(), KEY.sign(envelope).hex(), body.decode(), None], None)
    if record:
        with closing((board := Board(tmp_path, create=False, clock=lambda: 1.8e9)).store):
            board.store.add([record])
            board.refresh()
            shown = board.within((-180, -90, 180, 90), 9)
        assert [0 <= post.credibility <= 1 for post in shown] == [True] * (record.envelope.kind == "post")
