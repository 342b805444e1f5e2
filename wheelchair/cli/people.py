"""`wheelchair people ...`"""

import math
import os
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from wheelchair.cli.shared import Data, progress_bar, say
from wheelchair.errors import RefusalError, printable

if TYPE_CHECKING:
    from credibility.people.paper import Options
    from credibility.people.recommending import Question, Recommendation

    Found = list[tuple[dict[str, str], Recommendation]]  # each with the fields that name the person

METHODS_HELP = "default, common, common+similar, followers, similar or followers+similar."

Posts = Annotated[Path | None, typer.Option(metavar="FILE", help="Columns author,text,time.")]
Follows = Annotated[Path | None, typer.Option(metavar="FILE", help="Columns follower,followee.")]
Alpha = Annotated[float | None, typer.Option(min=0, max=1, help="Eqs. 5 and 6: the weight beside similarity; 0.5.")]
Literally = Annotated[bool, typer.Option("--literal", help="Eq. 1 as the paper prints it, with + min f'.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class _KeywordFirst(TyperGroup):
    """`people KEYWORD` is `people about KEYWORD`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args if args[:1] and args[0] in self.commands else ["about", *args])


app = typer.Typer(cls=_KeywordFirst, help="Find whom to follow for a keyword, and compare the methods.")


@app.command()
def about(
    keyword: Annotated[str, typer.Argument(help="Words in Japanese or English, which a post must all have.")],
    method: Annotated[str, typer.Option(help=METHODS_HELP)] = "default",
    posts: Posts = None,
    follows: Follows = None,
    asker: Annotated[str | None, typer.Option("--as", metavar="USER", help="Who asks, in the files or on X.")] = None,
    top: Annotated[int, typer.Option(min=1)] = 10,
    followed: Annotated[bool, typer.Option("--followed", help="Also list those whom the asker follows.")] = False,
    alpha: Alpha = None,
    literal: Literally = False,
    on_x: Annotated[bool, typer.Option("--x", help="Search X, with the token in X_BEARER_TOKEN.")] = False,
    latest: Annotated[int, typer.Option(min=1, max=2000, help="Posts to take from X.")] = 2000,
    budget: Annotated[int, typer.Option(min=0, help="The most requests to make to X.")] = 25,
    fresh: Annotated[bool, typer.Option("--fresh", help="Forget what was fetched from X.")] = False,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Who knows about KEYWORD: in our community, in files or on X. The word `about` may be left out.

    To compare the methods, see: wheelchair people evaluate --help
    """
    from credibility.people.recommending import METHODS, Question
    from credibility.people.words import needles_of

    if (method := method.strip().lower()) not in METHODS:
        raise RefusalError(f"There is no method {method[:40]!r}. Choose one of: {METHODS_HELP}")
    if (alpha is not None and "+" not in method) or (literal and not method.startswith("common")):
        raise RefusalError("--alpha belongs to the methods with a +, and --literal to the common ones. Add --method.")
    if on_x and (posts or follows):
        raise RefusalError("--x and files are two sources. Give one of them.")
    if not on_x and not posts and (follows or asker is not None):
        raise RefusalError("--follows and --as need the posts too. Add --posts FILE.")
    if method.endswith("similar") and (on_x or posts) and not asker:
        say("With no --as USER there are no interests to compare, so every similarity is 0.")
    question, keyword = (
        Question(method, top, _options(alpha, literal), followed),
        keyword.encode(errors="replace").decode(),
    )
    if posts:
        found = _in_files(keyword, posts, follows, asker, question)
    elif on_x:
        found = _on_x(keyword, asker, question, latest, budget, fresh, data) if needles_of(keyword) else []
    else:
        found = _in_community(keyword, question, data)
    if not found:
        say(f"Nobody was found. Try fewer words{'' if followed else ', or --followed'}.")
    _print(found, as_json)


@app.command()
def evaluate(
    folder: Annotated[
        Path | None, typer.Argument(help="Holds follows.csv, posts.csv or keywords.csv, egos.csv.")
    ] = None,
    posts: Posts = None,
    follows: Follows = None,
    egos: Annotated[Path | None, typer.Option(metavar="FILE", help="Column user: whose follows to hide.")] = None,
    half: Annotated[Literal["all", "tuning", "testing"], typer.Option(help="Of the egos, taken in turn.")] = "all",
    fewest: Annotated[int, typer.Option(min=2, help="Candidates that a keyword must have.")] = 30,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    subjects: Annotated[Path | None, typer.Option(metavar="FILE", help="Columns user,keyword, for --sheets.")] = None,
    sheets: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write blind rating sheets here.")] = None,
    ratings: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Print Table 1 from filled sheets.")] = None,
    alpha: Alpha = None,
    literal: Literally = False,
    as_json: AsJson = False,
    data: Annotated[Path | None, typer.Option(hidden=True)] = None,
) -> None:
    """Compare the methods by hiding follows, or by people's ratings as the paper did."""
    import orjson

    from credibility.people.recommending import Question
    from wheelchair.people.comparing import compare, comparison_lines, egos_of
    from wheelchair.people.files import read_crowd
    from wheelchair.people.sheets import KEY_FILE, table_1, table_lines, write_sheets

    if ratings:
        table = table_1(ratings)
        print(orjson.dumps(table).decode() if as_json else "\n".join(table_lines(table)))
        return
    posts, follows = posts or _file_in(folder, "posts", "keywords"), follows or _file_in(folder, "follows")
    if not posts or not follows:
        raise RefusalError("There are no posts or no follows to compare on. Give --posts FILE and --follows FILE.")
    if bool(sheets) != bool(subjects):
        raise RefusalError("--sheets FOLDER and --subjects FILE go together. Give both.")
    named, options = read_crowd(posts, follows), _options(alpha, literal)
    if sheets and subjects:
        count = write_sheets(named, subjects, sheets, Question(options=options), seed)
        say(f"Sheets written to {sheets}: {count}. Each answer is 1 (no) to 5 (yes). Show no subject {KEY_FILE}.")
        return
    chosen = egos_of(named, egos or _file_in(folder, "egos"), seed)
    chosen = {"all": chosen, "tuning": chosen[::2], "testing": chosen[1::2]}[half]
    with progress_bar() as show:
        found = compare(named, chosen, options, seed, fewest, show)
    print(orjson.dumps(found).decode() if as_json else "\n".join(comparison_lines(found)))


def _options(alpha: float | None, literal: bool) -> "Options":
    from credibility.people.paper import Options

    if alpha is not None and math.isnan(alpha):
        raise RefusalError("--alpha is not a number. Give one from 0 to 1.")
    return Options(literal=literal) if alpha is None else Options(alpha, literal)


def _file_in(folder: Path | None, *names: str) -> Path | None:
    paths = (folder / f"{name}{ending}" for name in names for ending in (".csv", ".csv.gz") if folder)
    return next((path for path in paths if path.exists()), None)


def _in_files(keyword: str, posts: Path, follows: Path | None, asker: str | None, question: "Question") -> "Found":
    from credibility.people.recommending import recommend
    from wheelchair.people.files import read_crowd, user_name
    from wheelchair.people.named import STRANGER

    named = read_crowd(posts, follows)
    if twins := named.near_twins():
        say(f"{twins[0][:40]!r} and {twins[1][:40]!r} are taken as two people. If they are one, spell them alike.")
    number = named.numbers.get(user_name(asker or ""), STRANGER)
    if asker and number == STRANGER:
        say(f"{asker[:40]!r} has no post and no follow in the files, and is taken as a newcomer.")
    found = recommend(named.crowd, named.crowd.writings.candidates(keyword, number), number, question)
    return [({"user": named.names[each.person]}, each) for each in found]


def _on_x(
    keyword: str, asker: str | None, question: "Question", latest: int, budget: int, fresh: bool, data: Path | None
) -> "Found":
    from credibility.people.recommending import recommend
    from wheelchair.people.files import user_name
    from wheelchair.settings.files import data_folder

    try:
        from wheelchair.people.x_client import XClient
        from wheelchair.people.x_search import search_x
    except ImportError:
        raise RefusalError("Searching X needs an extra. Run: pip install 'wheelchair-nav[x]'") from None
    with closing(XClient(os.environ, data_folder(data), budget, say)) as client, progress_bar() as show:
        if fresh:
            client.forget()
        named, candidates, number = search_x(client, keyword, user_name(asker or ""), question.method, latest, show)
    return [({"user": named.names[each.person]}, each) for each in recommend(named.crowd, candidates, number, question)]


def _in_community(keyword: str, question: "Question", data: Path | None) -> "Found":
    from wheelchair.people.community import Community
    from wheelchair.posts.board import Board
    from wheelchair.settings.files import data_folder
    from wheelchair.store.pseudonyms import pseudonym

    board = Board(folder := data_folder(data), create=False)
    with closing(board.store) as store:
        rider = store.person_number(board.pen.rider.name)
        found = Community(folder).ask(keyword, board.ledger, rider, board.muted_numbers, question)
        keys = store.person_keys(each.person for each in found)
    return [({"user": pseudonym(keys[each.person]), "id": keys[each.person]}, each) for each in found]


def _print(found: "Found", as_json: bool) -> None:
    import orjson

    if as_json:
        fields = "score", "reasons", "posts", "mutual", "followers", "similarity"
        rows = [
            who | {name: getattr(each, name) for name in fields} | {"followed": each.is_followed} for who, each in found
        ]
        sys.stdout.buffer.write(orjson.dumps(rows, option=orjson.OPT_APPEND_NEWLINE))
        return
    for place, (who, each) in enumerate(found, 1):
        name = printable(who["user"])
        sys.stdout.buffer.write(f"{place:>2}. {name} ({each.score:.3f}): {'; '.join(each.reasons)}\n".encode())
