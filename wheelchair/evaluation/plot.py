"""A calibration plot: of the posts that scored about x, what share was true."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np

from credibility.evidence import Floats
from credibility.metrics import Comparison
from wheelchair.errors import RefusalError

PLOTTED = {"default": "o-", "dawid-skene": "s--", "vote-share": "^:", "paper": "x-."}
SUFFIXES = (".png", ".svg", ".pdf")


def check_plot(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise RefusalError(f"{path} does not name a kind of picture. End it with {', '.join(SUFFIXES)}.")
    if not find_spec("matplotlib"):
        raise RefusalError("Plots need an extra. Install it with: pip install 'wheelchair-nav[plot]'")


def draw_calibration(path: Path, scores: dict[str, Floats], truth: Floats) -> None:
    from matplotlib.figure import Figure

    known, figure = ~np.isnan(truth), Figure((5.5, 5.5), layout="constrained")
    axes = figure.add_subplot(xlim=(0, 1.02), ylim=(0, 1.02), xlabel="Mean score", ylabel="Share that is true")
    axes.plot((0, 1), (0, 1), color="lightgrey")
    for model, look in PLOTTED.items():
        axes.plot(*Comparison(scores[model][known].clip(0, 1), truth[known]).calibration(), look, label=model)
    axes.set_title(f"Calibration on {known.sum():,} posts, in tenths by score")
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=130)
