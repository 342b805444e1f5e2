"""`wheelchair hub`"""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wheelchair.cli.shared import Data, say
from wheelchair.errors import RefusalError

if TYPE_CHECKING:
    from wheelchair.hub.tables import Database

app = typer.Typer(help="Run the community hub.")

HUB_PORT = 8700
Url = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="WHEELCHAIR_DATABASE",
        help="postgresql://…; by default, the last one served.",
    ),
]
PostId = Annotated[str, typer.Argument(metavar="POST", help="Its id, or the first eight characters or more.")]


def _url(given: str | None, data: Path | None) -> str:
    if not find_spec("sqlalchemy") or not find_spec("psycopg"):
        raise RefusalError("The hub needs an extra. Install it with: pip install 'wheelchair-nav[hub]'")
    from wheelchair.hub.tables import sqlite_url
    from wheelchair.settings.files import data_folder, make_private_folder

    make_private_folder(data_folder(data))
    make_private_folder(folder := data_folder(data) / "hub")
    remembered = folder / "database"
    return given or (remembered.read_text().strip() if remembered.exists() else sqlite_url(folder / "hub.sqlite"))


@contextmanager
def _opened(given: str | None, data: Path | None, *, may_create: bool = False) -> Iterator["Database"]:
    url = _url(given, data)
    from wheelchair.hub.tables import Database

    with closing(Database(url, may_create=may_create)) as database:
        yield database


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1, behind your TLS proxy.")] = HUB_PORT,
    url: Url = None,
    workers: Annotated[int | None, typer.Option(min=1, max=64, help="1 on SQLite, and 2 on PostgreSQL.")] = None,
    data: Data = None,
) -> None:
    """Serve sync and the community page."""
    address = _url(url, data)
    from wheelchair.http.daemon import HOST, claim_port
    from wheelchair.hub import serving
    from wheelchair.settings.files import data_folder, write_whole

    with claim_port(port) as listener:
        with _opened(address, data, may_create=True):
            if url:  # or `hub invite` would make codes for another database
                write_whole(data_folder(data) / "hub" / "database", url.encode())
        say(f"The hub is at http://{HOST}:{listener.getsockname()[1]}/")
        serving.serve(data_folder(data), address, listener, workers or (1 if address.startswith("sqlite") else 2))


@app.command()
def invite(count: Annotated[int, typer.Option(min=1, max=10_000)] = 1, url: Url = None, data: Data = None) -> None:
    """Print a code that enrols one key, within 30 days."""
    with _opened(url, data, may_create=True) as database:
        from wheelchair.hub import moderating

        if database.is_new:
            say("There was no hub here, so this is for a new one. For another, give its --data or --database.")

        print(*moderating.invite(database, count, time.time()), sep="\n")


@app.command()
def queue(url: Url = None, data: Data = None) -> None:
    """List the posts that people have flagged."""
    with _opened(url, data) as database:
        from wheelchair.hub import moderating
        from wheelchair.store.pseudonyms import pseudonym

        for post, author, body, reasons in (flagged := moderating.queue(database)):
            why = ", ".join(f"{reason} ({count})" for reason, count in reasons.most_common())
            print(f"{post[:16]}  {body.genre} by {pseudonym(author)} ({author[:16]}): {why}")
            print(f"    {body.name!r} {body.comment!r}, {len(body.photos)} photos; on the page at /#post={post}")
    if not flagged:
        say("Nothing is flagged.")


@app.command()
def dismiss(post: PostId, url: Url = None, data: Data = None) -> None:
    """Keep a flagged post, and take it off the queue."""
    with _opened(url, data) as database:
        from wheelchair.hub import moderating

        moderating.dismiss(database, post)


@app.command()
def remove(
    post: PostId,
    photos: Annotated[bool, typer.Option("--photos", help="Only its photos.")] = False,
    url: Url = None,
    data: Data = None,
) -> None:
    """Erase a post for good, here and on each chair at its next sync."""
    with _opened(url, data) as database:
        from wheelchair.hub import moderating

        moderating.remove(database, post, time.time(), only_photos=photos)


@app.command()
def revoke(
    key: Annotated[str, typer.Argument(help="The first eight characters or more, or its pseudonym.")],
    erase: Annotated[bool, typer.Option("--erase", help="Also erase all that it has written.")] = False,
    url: Url = None,
    data: Data = None,
) -> None:
    """Stop a lost or abusive key from writing."""
    with _opened(url, data) as database:
        from wheelchair.hub import moderating

        moderating.revoke(database, key, time.time(), erase=erase)


@app.command()
def publish(source: Annotated[str, typer.Argument(help="Its name.")], url: Url = None, data: Data = None) -> None:
    """Share a source that `posts import` has read into this data folder."""
    with _opened(url, data) as database:
        from wheelchair.hub import moderating
        from wheelchair.settings.files import data_folder
        from wheelchair.store.database import Store

        with closing(Store(data_folder(data), create=False)) as store:
            if source not in (sources := store.imported_from()):
                raise RefusalError(f"{source!r} has not been imported here. These have: {sorted(sources) or 'none'}.")
            bodies = [body for _, _, body in store.post_bodies(sources[source]) if body]
        say(f"Posts published, changed or taken down: {moderating.publish(database, source, bodies, time.time()):,}.")


@app.command()
def backup(file: Path, url: Url = None, data: Data = None) -> None:
    """Write the whole hub, its key included, to a file."""
    with _opened(url, data) as database:
        from wheelchair.hub import backups

        backups.back_up(database, file)


@app.command()
def restore(file: Path, url: Url = None, data: Data = None) -> None:
    """Go back to a backup. Chairs then send again what it lacks."""
    with _opened(url, data, may_create=True) as database:
        from wheelchair.hub import backups

        backups.restore(database, file)
    say("Restored. Invites that were not yet used are void.")
