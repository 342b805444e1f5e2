"""Sync through the real commands: a first sync, one with no news, and 1,000 chairs on PostgreSQL."""

import http.client
import random
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import numpy as np
import orjson
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from benchmarks.postgres import postgres
from benchmarks.real_maps import map_file
from wheelchair.hub import tables
from wheelchair.store.bodies import E7, GENRES, PostBody, VoteBody, shared_time_s
from wheelchair.store.records import Author
from wheelchair.sync.wire import Ask, Cursor, area_of, packed

RECORDS, CHAIRS, EVERY_S, LOAD_S = 100_000, 1000, 30.0, 90.0
WRITING_SHARE = 0.05  # of syncs bring a post: far more than riders write
LAT, LON = 50.775, 6.084  # on aachen
AREA = area_of(LON), area_of(LAT)
COMMAND = [sys.executable, "-m", "wheelchair"]
chance = random.Random(7)


def new_post(author):
    place = {name: round((at + chance.uniform(-0.02, 0.02)) * E7) for name, at in (("lat_e7", LAT), ("lon_e7", LON))}
    said = {"genre": chance.choice(GENRES), "comment": "The dropped kerb by the bakery is fenced off."}
    return author.post(PostBody(time_s=shared_time_s(time.time()), **said, **place))


def fill(url, people):
    """A quarter are posts, and the rest votes on them. They are truly signed, and go straight into the tables."""
    rows = {}
    while len(rows) < RECORDS:
        post = new_post(author := chance.choice(people))
        vote = VoteBody(time_s=post.body.time_s, value="yes", about=post.body.gist)
        for record in (post, *(voter.vote(post.envelope.id, vote) for voter in chance.sample(people, 3))):
            row = record.envelope.model_dump(include={"id", "kind", "author", "target", "counter"})
            row |= {"envelope": record.envelope_bytes, "signature": record.signature, "body": record.body_bytes}
            rows[row["id"]] = row | {"digest": record.digest, "subject": author.name}
    with closing(tables.Database(url)) as database, database.writing() as write:
        write.execute(tables.records.insert(), [row | {"seq": write.next_seq()} for row in rows.values()])
        write.execute(tables.reach.insert(), [{"x": AREA[0], "y": AREA[1], "subject": each.name} for each in people])
        unspent = {"is_revoked": False, "day": 0, "records": 0, "bytes": 0}
        write.execute(tables.members.insert(), [{"key": each.name} | unspent for each in people])


@contextmanager
def hub(url, folder):
    words = [*COMMAND, "hub", "serve", "--port", "0", "--database", url, "--data", folder]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://[\d.:]+", process.stderr.readline())[0]
            httpx.get(f"{address}/api/posts?limit=1", timeout=300, trust_env=False).raise_for_status()
            time.sleep(12)  # for each worker to score what its page shows
            yield address
        finally:
            process.terminate()


def ask_once(address, ask):
    """On a new connection, as a chair does. Returns the reply, and the bytes of both with their headers."""
    body = ask.model_dump_json(exclude_defaults=True).encode()
    with closing(http.client.HTTPConnection(address.removeprefix("http://"))) as connection:
        sent, send = [], connection.send
        connection.send = lambda data: sent.append(len(data)) or send(data)
        connection.request("POST", "/sync", body, {"Content-Type": "application/json", "User-Agent": "wheelchair-nav"})
        response = connection.getresponse()
        content = response.read()
    assert response.status == 200, content
    return orjson.loads(content), sum(sent) + len(content) + len(str(response.headers))


def load(address, people):
    start = Cursor(records=RECORDS, photos=RECORDS)
    cursors, count = [start] * CHAIRS, int(CHAIRS * LOAD_S / EVERY_S)
    offers = [[packed(new_post(people[n % CHAIRS]))] if chance.random() < WRITING_SHARE else [] for n in range(count)]
    due_s = time.monotonic() + 1 + np.sort(np.random.default_rng(7).uniform(0, LOAD_S, count))

    def sync(number):
        chair = number % CHAIRS
        reply, _ = ask_once(address, Ask(areas=AREA * 2, cursor=cursors[chair], records=offers[number]))
        assert [each["verdict"] for each in reply.get("verdicts", [])] == ["accepted"] * len(offers[number])
        cursors[chair] = Cursor(**reply["cursor"])
        return time.monotonic() - due_s[number]  # from when it was due, so that a queue is counted

    with ThreadPoolExecutor(64) as pool:
        asked = [time.sleep(max(0, due - time.monotonic())) or pool.submit(sync, n) for n, due in enumerate(due_s)]
    return 1000 * np.array([each.result() for each in asked])


def main():
    people = [Author(Ed25519PrivateKey.generate()) for _ in range(CHAIRS)]
    with tempfile.TemporaryDirectory() as scratch, postgres() as new_database:
        folder = Path(scratch)
        for name, url in (("SQLite", tables.sqlite_url(folder / "hub.sqlite")), ("PostgreSQL", new_database())):
            fill(url, people)
            data = ["--data", folder / f"chair-{name}"]
            subprocess.run([*COMMAND, "map", "import", map_file("aachen"), *data], check=True, capture_output=True)
            with hub(url, folder / f"hub-{name}") as address:
                began_s = time.monotonic()
                said = subprocess.run([*COMMAND, "sync", "--hub", address, *data], check=True, capture_output=True)
                assert f"Took {RECORDS:,} records".encode() in said.stderr, said.stderr
                print(
                    f"{name}: a first sync of {RECORDS:,} records takes {time.monotonic() - began_s:.1f} s", flush=True
                )
                ask = Ask(areas=AREA * 2, cursor=Cursor(records=RECORDS, photos=RECORDS))
                ask.cursor = Cursor(**ask_once(address, ask)[0]["cursor"])
                print(
                    f"{name}: with no news, {ask_once(address, ask)[1]} bytes both ways, headers included", flush=True
                )
                if name == "PostgreSQL":
                    median, p99 = np.percentile(taken_ms := load(address, people), [50, 99])
                    print(
                        f"{name}: {len(taken_ms):,} syncs, {CHAIRS:,} chairs: median {median:.1f} ms, p99 {p99:.1f} ms"
                    )


if __name__ == "__main__":
    main()
