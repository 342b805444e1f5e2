"""Every model by its name, as a function from posts and votes to a score for each post."""

from collections.abc import Callable
from functools import partial

from credibility.baselines import dawid_skene, vote_share
from credibility.evidence import Floats, Records
from credibility.paper import Variant, paper_scores
from credibility.scoring import score

Model = Callable[[Records, Records], Floats]

# In the order of the columns of the paper's tables.
PAPER_VARIANTS = {
    "paper-flat-no-geo": Variant(geo=False, weighted=False),
    "paper-no-geo": Variant(geo=False),
    "paper-flat": Variant(weighted=False),
    "paper": Variant(),
}


def paper(variant: Variant, posts: Records, votes: Records) -> Floats:
    return paper_scores(posts, votes, variant).score


def default(posts: Records, votes: Records) -> Floats:
    found: Floats = score(posts, votes).scores["probability"]
    return found


MODELS: dict[str, Model] = {name: partial(paper, variant) for name, variant in PAPER_VARIANTS.items()}
MODELS |= {"vote-share": vote_share, "dawid-skene": dawid_skene, "default": default}
