"""`wheelchair sync`"""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wheelchair.cli.shared import Data, say
from wheelchair.errors import RefusalError

if TYPE_CHECKING:
    from wheelchair.sync.session import Tally


def sync(
    hub: Annotated[str | None, typer.Option(metavar="URL", help="It is remembered once it has answered.")] = None,
    invite: Annotated[str | None, typer.Option(metavar="CODE", help="Join, and so share your posts.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Instead, write records for another chair.")] = None,
    load: Annotated[Path | None, typer.Option(metavar="FILE", help="Instead, read another chair's records.")] = None,
    leave: Annotated[bool, typer.Option("--leave", help="Share nothing more.")] = False,
    erase: Annotated[bool, typer.Option("--erase", help="Erase all but your private posts, everywhere.")] = False,
    data: Data = None,
) -> None:
    """Exchange posts and votes with the hub, or with another chair through a file."""
    from wheelchair.clock import Clock
    from wheelchair.settings.files import data_folder
    from wheelchair.sync.link import hub_address
    from wheelchair.sync.member import Member

    if sum(map(bool, (invite is not None, save or load, leave, erase))) > 1 or (hub and (save or load)):
        raise RefusalError(
            "Give one of --invite, --leave and --erase, or files with no hub. See: wheelchair sync --help"
        )
    folder, address = data_folder(data), hub and hub_address(hub)
    if save or load:
        return _carry(folder, save, load)
    member = Member(folder)
    if leave:
        member.set(joined=None)
        return say("Nothing more is shared. What you have shared stays as it is, unless you withdraw or erase it.")
    if erase:
        if not typer.confirm(
            "Erase your posts, votes and follows for good, but for the posts that are only for you?", err=True
        ):
            raise RefusalError("Nothing was erased.")
        member.erase()
        say("Erased on this chair, which has a new key. The hub hears of it at the next sync.")
        if not (address or member.standing().hub):
            return None
    if invite is not None:
        member.join(address, invite)
    tally = member.sync(address)
    member.note_synced(Clock().now_s())
    if address:
        member.set(hub=address)
    standing = member.standing()
    say(f"Sent {tally.sent:,} records. {_taken(tally)}")
    if tally.problem:
        say(f"{tally.refused:,} were refused and {standing.waiting:,} are waiting. {tally.problem}")
    elif standing.state != "member" and standing.waiting:
        say(f"{standing.waiting:,} of yours stay on the chair until you join, with --invite CODE.")
    if member.areas() is None:
        say("There is no map, so no area's posts were taken. Import one with: wheelchair map import FILE")
    return None


def _carry(folder: Path, save: Path | None, load: Path | None) -> None:
    from wheelchair.settings.files import replacing
    from wheelchair.store.sharing import SharingStore
    from wheelchair.sync.carrying import read_records, write_records

    with closing(SharingStore(folder)) as store:
        if load:
            with load.open("rb") as file:
                say(_taken(read_records(folder, store, file)))
        if save:
            with replacing(save) as new, new.open("wb") as output:
                say(f"Wrote {write_records(store, output):,} records. Nothing private is among them.")


def _taken(tally: "Tally") -> str:
    dropped = f" Dropped {tally.dropped:,} that were damaged, forged or of another hub." if tally.dropped else ""
    return f"Took {tally.taken:,} records and {tally.photos:,} photos.{dropped}"
