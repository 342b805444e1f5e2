"""Downloads a map for the page, in a program of its own, so that guidance goes on and the memory is given back."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread

from pydantic import BaseModel

from routing.errors import RoutingError
from routing.phrases import Phrase
from wheelchair.errors import NotReadyError, RefusalError
from wheelchair.maps.areas import Area

TIDYING_S = 2.0


class Progress(BaseModel):
    area: str
    done: float = 0.0  # 0 while fetching, then the share that is imported
    problem: str = ""


class Fetcher:
    def __init__(self, data: Path, on_change: Callable[[], object]) -> None:
        self._data, self._on_change = data, on_change
        self._process: subprocess.Popen[bytes] | None = None
        self.progress: Progress | None = None

    def start(self, area: Area) -> None:
        if self._process and self._process.poll() is None:
            raise NotReadyError(Phrase("A map is already being fetched."))
        words = [sys.executable, "-P", "-m", __name__, str(self._data), area.model_dump_json()]
        self._process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        self.progress = Progress(area=area.name)
        Thread(target=self._follow, args=(self._process, self.progress), daemon=True).start()

    def stop(self) -> None:
        """The map that was there stays."""
        process, self._process, self.progress = self._process, None, None
        if process:
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(TIDYING_S)
            process.kill()

    def _follow(self, process: subprocess.Popen[bytes], progress: Progress) -> None:
        with process:
            for line in process.stdout or ():
                progress = Progress.model_validate_json(line)
                self._show(process, progress)
        problem = progress.problem or f"The import ended with status {process.returncode}."
        self._show(process, progress.model_copy(update={"problem": problem}) if process.returncode else None)

    def _show(self, process: subprocess.Popen[bytes], progress: Progress | None) -> None:
        if process is self._process and progress != self.progress:
            self.progress = progress
            self._on_change()


def _fetch(data: Path, area: Area) -> None:
    from wheelchair.maps.downloading import download_map
    from wheelchair.settings.options import load_settings
    from wheelchair.settings.profiles import riders_limits

    def tell(done: float = 0.0, problem: str = "") -> None:
        print(Progress(area=area.name, done=round(done, 2), problem=problem).model_dump_json(), flush=True)

    os.nice(10)
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")  # if memory runs out, this goes and the guidance stays
    try:
        download_map(area, data, load_settings(data), riders_limits(data), lambda _, done: tell(done))
    except (RefusalError, RoutingError, OSError) as error:
        tell(problem=str(error))
        sys.exit(1)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        _fetch(Path(sys.argv[1]), Area.model_validate_json(sys.argv[2]))
