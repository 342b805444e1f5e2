"""`wheelchair credibility ...`"""

import csv
import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wheelchair.cli.shared import say
from wheelchair.errors import RefusalError

if TYPE_CHECKING:
    from wheelchair.evaluation.files import Dataset

app = typer.Typer(help="Score files of posts and votes, and compare the models.")

Posts = Annotated[Path, typer.Argument(help="Columns post_id,author,genre,lat,lon,time, and truth to evaluate.")]
Votes = Annotated[Path, typer.Argument(help="Columns post_id,voter,vote,time.")]
Share = Annotated[float | None, typer.Option(min=0.001, max=0.999, help="Of the paper's model; 0.2.")]
MODELS_HELP = "default, paper, paper-no-geo, paper-flat, paper-flat-no-geo, vote-share or dawid-skene."


@app.command()
def score(
    posts: Posts,
    votes: Votes,
    model: Annotated[str, typer.Option(help=MODELS_HELP)] = "default",
    r_default: Share = None,
    alpha: Annotated[float | None, typer.Option(min=0, max=100, help="Of the paper's model; 0.2.")] = None,
    sigma1: Annotated[float | None, typer.Option(min=0.001, max=1e5, metavar="KM", help="Likewise; 30.")] = None,
    sigma2: Annotated[float | None, typer.Option(min=0.001, max=1e5, metavar="KM", help="Likewise; 15.")] = None,
    data: Annotated[Path | None, typer.Option(hidden=True)] = None,  # accepted like everywhere, and left alone
) -> None:
    """Print post_id,score for each post, with no ageing."""
    from credibility.models import MODELS, PAPER_VARIANTS, paper
    from wheelchair.exchange.cells import csv_cell

    if (model := model.strip().lower()) not in MODELS:
        raise RefusalError(f"There is no model {model[:40]!r}. Choose one of: {MODELS_HELP}")
    given = {
        "r_default": r_default,
        "alpha": alpha,
        "vote_reach_m": sigma1 and 1000 * sigma1,
        "geo_reach_m": sigma2 and 1000 * sigma2,
    }
    constants = {name: value for name, value in given.items() if value is not None}
    if constants and model not in PAPER_VARIANTS:
        raise RefusalError(
            "--r-default, --alpha, --sigma1 and --sigma2 belong to the paper's model. Add --model paper."
        )
    dataset = _read(posts, votes)
    if constants:
        scores = paper(PAPER_VARIANTS[model]._replace(**constants), dataset.posts, dataset.votes)  # type: ignore[arg-type]
    else:
        scores = MODELS[model](dataset.posts, dataset.votes)
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(("post_id", "score"))
    ids = (id_ if id_.lstrip("-").isdigit() else csv_cell(id_) for id_ in dataset.ids)
    writer.writerows(zip(ids, (f"{value:.9g}" for value in scores.tolist()), strict=True))
    sys.stdout.buffer.write(text.getvalue().encode())


@app.command()
def evaluate(
    posts: Posts,
    votes: Votes,
    ratings: Annotated[Path | None, typer.Option(metavar="FILE", help="Columns post_id,rating,condition.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the calibration: PNG, SVG or PDF.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    data: Annotated[Path | None, typer.Option(hidden=True)] = None,
) -> None:
    """Compare every model with the verdicts in `truth`, or with people's ratings."""
    import numpy as np
    import orjson

    from credibility.models import MODELS
    from wheelchair.evaluation import report
    from wheelchair.evaluation.plot import check_plot, draw_calibration

    if plot:
        check_plot(plot)
    dataset = _read(posts, votes)
    truth, means = dataset.verdicts(), dataset.mean_ratings(ratings) if ratings else None
    if np.isnan(truth).all() and (plot or not means):
        raise RefusalError(
            f"{posts} has no verdict. Put 1 or 0 in a column named truth{', or give --ratings' * (not plot)}."
        )
    scores = {name: model(dataset.posts, dataset.votes) for name, model in MODELS.items()}
    found = report.against_verdicts(dataset, scores, truth), report.against_ratings(scores, means) if means else None
    if plot:
        draw_calibration(plot, scores, truth)
    print(orjson.dumps(report.as_json(*found)).decode() if as_json else "\n".join(report.as_text(*found)).rstrip())


def _read(posts: Path, votes: Path) -> "Dataset":
    from wheelchair.evaluation.files import Dataset

    dataset = Dataset(posts, votes)
    if dataset.votes_left_out and not len(dataset.votes):
        raise RefusalError(f"No vote in {votes} is on a post in {posts}. Check their post_id columns.")
    if dataset.missing:
        say(f"{posts} has no column named {', '.join(dataset.missing)}, so that is taken as unknown.")
    if dataset.votes_left_out:
        say(f"Votes left out, as blank or on a post that is not in {posts}: {dataset.votes_left_out:,}.")
    return dataset
