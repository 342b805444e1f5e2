"""`wheelchair posts ...`"""

import sys
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wheelchair.cli.shared import Data, progress_bar, say

if TYPE_CHECKING:
    from wheelchair.exchange.exported import Exported

app = typer.Typer(help="Bring posts in from files, and write them out.")


class Format(StrEnum):
    GEOJSON = "geojson"
    CSV = "csv"


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(help="CSV or GeoJSON files with positions.")],
    genre: Annotated[str | None, typer.Option(help="What the rows are, such as toilet or steps.")] = None,
    source: Annotated[str, typer.Option(metavar="NAME", help="What to list and forget these posts by.")] = "",
    credit: Annotated[str, typer.Option(metavar="TEXT", help="Who made the file, and its licence.")] = "",
    data: Data = None,
) -> None:
    """Add a file's rows as posts. Importing it again revises them, and doubles nothing."""
    from wheelchair.clock import Clock
    from wheelchair.exchange.generic import Choices
    from wheelchair.exchange.reading import read_posts
    from wheelchair.exchange.saving import save_posts
    from wheelchair.exchange.summary import sum_up
    from wheelchair.settings.files import data_folder
    from wheelchair.store.database import Store
    from wheelchair.store.keys import load_key

    folder, choices = data_folder(data), Choices.checked(genre, source, credit)
    readings = [read_posts(path, choices) for path in files]  # a file that is refused leaves the store as it was
    with closing(Store(folder)) as store:
        for reading in readings:
            with progress_bar() as report:
                saved = save_posts(reading.drafts, store, load_key(folder), Clock().now_s(), report)
            say(sum_up(reading, saved))


@app.command()
def export(
    format_: Annotated[
        Format | None, typer.Option("--format", case_sensitive=False, help="GeoJSON, unless --output ends in .csv.")
    ] = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Instead of standard output.")] = None,
    private: Annotated[bool, typer.Option("--private", help="Include the posts that are only for you.")] = False,
    data: Data = None,
) -> None:
    """Write every post, with its source and credit, in a form that imports again."""
    from wheelchair.exchange.exported import as_csv, as_geojson
    from wheelchair.settings.files import data_folder

    posts = _all_posts(data_folder(data))
    shown = [post for post in posts if private or not post.body.private]
    is_csv = format_ is Format.CSV if format_ else bool(output and output.suffix.lower() == ".csv")
    # Without its mark, a spreadsheet does not take a file for UTF-8.
    content = as_csv(shown).encode("utf-8-sig" if output else "utf-8") if is_csv else as_geojson(shown)
    if output:
        output.write_bytes(content)
        say(f"Posts written to {output}: {len(shown):,}.")
    else:
        sys.stdout.buffer.write(content)
    if left_out := len(posts) - len(shown):
        say(f"Private posts left out: {left_out:,}. Add --private to include them.")


@app.command()
def sources(data: Data = None) -> None:
    """List where the imported posts came from: count, source and credit."""
    from wheelchair.exchange.sources import list_sources
    from wheelchair.settings.files import data_folder
    from wheelchair.store.database import Store

    with closing(Store(data_folder(data), create=False)) as store:
        listed = list_sources(store)
    for each in listed:
        print(each.posts, each.name, "; ".join(each.credits), sep="\t")
    if not listed:
        say("No posts have been imported. See: wheelchair posts import --help")


@app.command()
def forget(
    source: Annotated[list[str], typer.Argument(help="As `wheelchair posts sources` names it.")], data: Data = None
) -> None:
    """Remove the posts of one source. Importing it again brings them back."""
    from wheelchair.exchange.sources import find_source, forget_source
    from wheelchair.settings.files import data_folder
    from wheelchair.store.database import Store
    from wheelchair.store.keys import load_key

    with closing(Store(folder := data_folder(data), create=False)) as store:
        name = find_source(store, " ".join(source))
        say(f"Posts of {name} forgotten: {forget_source(store, load_key(folder), name):,}.")


def _all_posts(folder: Path) -> list["Exported"]:
    from wheelchair.exchange.exported import Exported
    from wheelchair.navigator import Navigator

    with closing(Navigator(folder, create=False)) as navigator:
        posts = navigator.posts.within((-180, -90, 180, 90), sys.maxsize)
    return [Exported(post.id, post.body, post.credibility) for post in posts]
