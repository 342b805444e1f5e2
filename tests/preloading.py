"""What `tests.forking` loads once. It must start no thread, since a fork would not have it."""

import tempfile
from pathlib import Path

import wheelchair.cli
import wheelchair.http.daemon
import wheelchair.hub.serving
import wheelchair.maps.downloading
import wheelchair.upkeep.archives
import wheelchair.upkeep.doctor  # noqa: F401
from routing.warm_up import warm_up
from tests.drawing import MANUAL, Drawing

with tempfile.TemporaryDirectory() as folder:
    warm_up(Drawing(Path(folder), "A-B", {"AB": ""}).planner, MANUAL)
