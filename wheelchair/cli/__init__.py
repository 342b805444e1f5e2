"""The `wheelchair` command. Each command imports what it needs when it runs, so that help and errors come at once."""

import atexit
import gc
import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from routing.errors import RoutingError
from wheelchair.cli import credibility, hub, maps, people, places, posts, receivers, routes, serving, syncing, upkeep
from wheelchair.errors import RefusalError

OBJECTS_BETWEEN_COLLECTIONS = 100_000
SHOW_CURSOR = "\x1b[?25h\n"  # the progress bar hides it

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.command()(serving.demo)
app.command()(serving.serve)
app.command()(routes.route)
app.command()(places.places)
app.command()(syncing.sync)
app.command()(upkeep.doctor)
app.command()(upkeep.backup)
app.command()(upkeep.restore)
app.add_typer(upkeep.bundle, name="bundle")
app.add_typer(maps.app, name="map")
app.add_typer(posts.app, name="posts")
app.add_typer(credibility.app, name="credibility")
app.add_typer(people.app, name="people")
app.add_typer(hub.app, name="hub")
app.add_typer(receivers.app, name="gps")


@app.callback()
def wheelchair(
    data: Annotated[Path | None, typer.Option(help="The folder with the map, store, key and settings.")] = None,
) -> None:
    """A navigator for wheelchairs that never routes over a known barrier."""
    if data:
        os.environ["WHEELCHAIR_DATA"] = str(data)


def _heed_interrupt(ignored: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in one of the compiler's callbacks, and leaves the compiler broken."""
    if isinstance(ignored.exc_value, KeyboardInterrupt):
        sys.stderr.write(SHOW_CURSOR * sys.stderr.isatty())
        sys.stderr.flush()
        os._exit(128 + signal.SIGINT)  # as safe as a power cut
    sys.__unraisablehook__(ignored)


def main() -> None:
    sys.unraisablehook = _heed_interrupt
    # The libraries make half a million objects that are never garbage. Looking through them again and again, and
    # once more at the end, would take a third of a command's time.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], "wheelchair", standalone_mode=False))
    except typer.TyperException as error:
        problem, status = f"{error.format_message()} See: wheelchair --help", 2
    except (RefusalError, RoutingError) as error:
        problem, status = str(error), 1
    except OSError as error:
        problem, status = (
            f"{error.filename}: {error.strerror}. Check its name and permissions." if error.filename else str(error),
            1,
        )
    print(" ".join(problem.split()), file=sys.stderr)
    sys.exit(status)
