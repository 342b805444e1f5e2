"""The real maps, votes and referee, which are kept beside the checkout and are not part of it."""

import runpy
from functools import cache
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
MAPS = SHARED / "data" / "maps"
CITIES = ("shibuya", "aachen", "seattle-wedgwood", "milan")


def vote_files(name):
    return [SHARED / "data" / "votes" / f"{name}-{part}.csv.gz" for part in ("posts", "votes")]


def map_file(name):
    return MAPS / f"{name}.osm.pbf"


@cache
def referee(path):
    return runpy.run_path(str(SHARED / "tools" / "referee.py"))["Referee"](str(path))
