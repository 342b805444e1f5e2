"""Input far past a limit is refused by a process that has little memory and processor time to do it in."""

import gzip
import resource
from pathlib import Path

import orjson
import pytest

from routing.tables import LARGEST_BYTES
from tests import running
from tests.running import daemon, refusal, run
from wheelchair.exchange.entries import MOST_ROWS
from wheelchair.sync.carrying import FORMAT

SPARE_MB, PROCESSOR_S = 200, 30
TINY_LISTS = b'{"records":[' + b"[[],[]]," * 1_000_000 + b"0]}"


def cap(pid, spare_mb=SPARE_MB):
    used_kb = int(Path(f"/proc/{pid}/status").read_text().partition("VmData:")[2].split()[0])
    resource.prlimit(pid, resource.RLIMIT_DATA, [(used_kb << 10) + (spare_mb << 20)] * 2)
    resource.prlimit(pid, resource.RLIMIT_CPU, [PROCESSOR_S] * 2)


@pytest.fixture
def capped(monkeypatch):
    """Each command from here on. It is forked, so it has done its imports."""

    def to(spare_mb=SPARE_MB, start=running.start):
        def start_capped(*given, **named):
            cap((process := start(*given, **named)).pid, spare_mb)
            return process

        monkeypatch.setattr(running, "start", start_capped)

    return to


def test_files(capped, tmp_path):
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(20 * LARGEST_BYTES)
    (long := tmp_path / "long.csv").write_text("lat,lon\n" + "1,1\n" * (MOST_ROWS + 1))
    (deep := tmp_path / "deep.geojson").write_text('{"features":' + "[" * 5_000_000)
    (carried := tmp_path / "records").write_bytes(FORMAT + b"\n" + TINY_LISTS)
    capped()
    for path, cause in ((huge, "larger than 512 MB"), (long, "over 2,000,000 rows"), (deep, "is not JSON")):
        assert cause in refusal("posts", "import", path, data=tmp_path / "data")
    assert "Dropped 1" in run("sync", "--load", carried, data=tmp_path / "data").stderr

    (bomb := tmp_path / "bomb.csv.gz").write_bytes(gzip.compress(bytes(1 << 26), 1) * 160)
    capped(SPARE_MB + (LARGEST_BYTES >> 20))
    assert "larger than 512 MB" in refusal("posts", "import", bomb, data=tmp_path / "data")


def test_requests(data, tmp_path, block):
    as_json = {"Content-Type": "application/json"}
    with daemon("hub", "serve", "--port", 0, "--data", tmp_path / "hub") as hub:
        assert hub.post("/sync", json={}).is_success
        cap(hub.process.pid)
        assert "100,000 values" in hub.post("/sync", content=TINY_LISTS, headers=as_json).text
        assert hub.post("/sync", content=orjson.dumps({"records": ['[{"' * 200_000]}), headers=as_json).is_success
    with daemon("serve", "--port", 0, "--data", data) as chair:
        post = chair.post("/api/posts", json={"genre": "toilet", **block["w"]._asdict()}).json()
        cap(chair.process.pid)
        assert chair.post("/api/routes", content=b"[" * 60_000, headers=as_json).is_client_error
        assert chair.post("/api/routes", content=bytes(1 << 20), headers=as_json).status_code == 413
        assert chair.post(f"/api/posts/{post['id']}/photos", content=bytes(31 << 20)).status_code == 413
