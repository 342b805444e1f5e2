"""Chooses the default model's constants by cross-validation that keeps authors apart.

python -m benchmarks.tuning

Scoring reads no verdict, so each setting is scored once. For each fold, the setting is chosen by its Brier score on
the other folds' authors, and measured on this fold's.
"""

from itertools import product

import numpy as np

from benchmarks.real_maps import vote_files
from credibility.judging import Constants
from credibility.metrics import Comparison
from credibility.scoring import score
from wheelchair.evaluation.files import Dataset

FOLDS = 5
GRID = Constants(
    record=(0.35, 0.7, 1.4),
    credible_voter=(0.25, 0.5, 1.0),
    local_voter=(0.3, 0.6, 1.0),
    local_author=(3.0, 6.0, 12.0),
    experience=(0.25, 0.5, 1.0),
    alike=(0.5, 0.7, 0.85),
)


def main():
    dataset = Dataset(*vote_files("seattle"))
    truth, posts = dataset.verdicts(), dataset.posts
    is_voted = np.isin(np.arange(len(posts)), dataset.votes["post"])
    parts = [part & ~np.isnan(truth) for part in (is_voted, ~is_voted)]
    fold = np.random.default_rng(0).integers(FOLDS, size=posts["author"].max() + 1)[posts["author"]]
    settings = [Constants(*values) for values in product(*GRID)]
    scores = np.array([score(posts, dataset.votes, None, each).scores["probability"] for each in settings])

    def best(rows):
        return sum(((scores - truth)[:, part & rows] ** 2).mean(axis=1) for part in parts).argmin()

    held_out, choices = np.zeros(len(posts)), []
    for number in range(FOLDS):
        held_out[fold == number] = scores[chosen := best(fold != number), fold == number]
        choices.append(settings[chosen])
        print(f"Without fold {number}: {settings[chosen]}")
    print(f"The median of each, which the defaults take: {Constants(*np.median(choices, axis=0).tolist())}")
    print("\n| Constants | AUC, voted | AUC, unvoted | Brier, voted | Brier, unvoted |\n|---|---|---|---|---|")
    for name, found in (("Chosen on other authors", held_out), ("The defaults", scores[settings.index(Constants())])):
        metrics = [Comparison(found[part], truth[part]).metrics() for part in parts]
        print(f"| {name} | {' | '.join(f'{each[key]:.3f}' for key in ('auc', 'brier') for each in metrics)} |")


if __name__ == "__main__":
    main()
