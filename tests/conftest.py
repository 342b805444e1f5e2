import fcntl
import gc
import os
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.postgres import postgres, programs
from benchmarks.real_maps import SHARED, map_file
from routing.importer.sources import Sources
from tests import running
from tests.browsing import browsers
from tests.drawing import MANUAL, Drawing
from tests.forking import Forked
from tests.stand_ins import map_services
from tests.syncing import Chair, Hub
from tests.touring import write_town
from wheelchair.hub.tables import sqlite_url
from wheelchair.maps.importing import import_map
from wheelchair.navigator import Navigator

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
running.start = Forked


def pytest_sessionfinish(session):
    browsers.close()
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith("WHEELCHAIR_")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def few_files_open():
    """A map's files close when it is collected, and pyserial cannot use a descriptor past 1,023."""
    if len([*Path("/proc/self/fd").iterdir()]) > 700:
        gc.collect()


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("the real maps and logs are not in ../shared")
    return SHARED / "data"


@pytest.fixture
def draw(tmp_path_factory):
    return lambda *given, **named: Drawing(tmp_path_factory.mktemp("drawing"), *given, **named)


@pytest.fixture
def short_cut(draw):
    """120 m with tags on its middle half or on its middle node, and 200 m of plain footway round."""
    picture = """
        A--x--y--z--B
        |           |
        |           |
        |           |
        C-----------D
    """

    def with_tags(way="", node="", way_round=True):
        return draw(picture, {"Ax": "", "xyz": way, "zB": ""} | ({"ACDB": ""} if way_round else {}), {"y": node})

    return with_tags


@pytest.fixture
def block(draw):
    """A street with a sidewalk on each side and a crossing at each end, and a way round to the north."""
    picture = """
        P---------------------------Q
        |                           |
        |                           |
        |                           |
        |                           |
        |                           |
        A-----a------w------b-------B
        m---------------------------n
        C------------x--------------D
    """
    sidewalk, crossing = "footway=sidewalk", "footway=crossing"
    road = "highway=residential sidewalk=separate name=High_Street"
    return draw(
        picture,
        {"AawbB": sidewalk, "CxD": sidewalk, "mn": road, "AmC": crossing, "BnD": crossing, "APQB": ""},
        metres=8,
    )


@pytest.fixture
def data(block, tmp_path):
    """A data folder whose map is `block`."""
    import_map(Sources([block.path]), tmp_path / "data", MANUAL)
    return tmp_path / "data"


@pytest.fixture
def services(block, monkeypatch):
    with map_services(block.path, monkeypatch) as server:
        yield server


@pytest.fixture
def navigator(data):
    with closing(Navigator(data)) as opened:
        yield opened


@pytest.fixture(scope="session")
def copy_of(tmp_path_factory):
    """A data folder that is filled once for all the workers, and copied for each test."""
    common = tmp_path_factory.getbasetemp()
    common = common.parent if "PYTEST_XDIST_WORKER" in os.environ else common

    def copied(name, fill):
        with (common / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (common / name).exists():
                fill(new := tmp_path_factory.mktemp(name))
                new.rename(common / name)
        return shutil.copytree(common / name, tmp_path_factory.mktemp(name), dirs_exist_ok=True)

    return copied


@pytest.fixture
def shibuya(shared, copy_of):
    return copy_of("shibuya", lambda data: import_map(Sources([map_file("shibuya")]), data, MANUAL))


@pytest.fixture
def district(copy_of):
    """The demo's, with its posts."""
    return copy_of("district", write_town)


@pytest.fixture(scope="session")
def new_postgres():
    if not programs():
        pytest.skip("PostgreSQL is not installed")
    with postgres("fsync=off") as new_database:
        yield new_database


@pytest.fixture(params=["sqlite", "postgresql"])
def hub(request, tmp_path):
    is_embedded = request.param == "sqlite"
    with closing(
        Hub(sqlite_url(tmp_path / "hub.sqlite") if is_embedded else request.getfixturevalue("new_postgres")())
    ) as it:
        yield it


@pytest.fixture
def chair(tmp_path_factory):
    with ExitStack() as stack:
        yield lambda *given, **named: stack.enter_context(
            closing(Chair(tmp_path_factory.mktemp("chair"), *given, **named))
        )
