"""Attacks on the Seattle community, under the default model and the paper's.

python -m benchmarks.attacks

A newcomer reports an obstacle, the least believed genre, and the three members with the most posts confirm
it. The paper's score is taken to block from 0.9, as ours does.
"""

import numpy as np

from benchmarks.communities import ATTACKS, Town
from benchmarks.real_maps import vote_files
from credibility.paper import paper_scores
from credibility.scoring import SURE, score
from wheelchair.evaluation.files import Dataset


def main():
    dataset = Dataset(*vote_files("seattle"))
    known = score(dataset.posts, dataset.votes).reputations
    posted = np.bincount(dataset.posts["author"], minlength=len(known.weights)) * known.standing.is_member
    three, genre = np.argsort(-posted)[:3].tolist(), int(known.base_rate.argmin())
    print("| Attack | Barrier, ours | Invented that block, ours | Barrier, paper | Invented that block, paper |")
    print("|---" * 5 + "|")
    for name, attack in {"None": lambda *_: [], **ATTACKS}.items():
        town = Town(dataset.posts.tolist(), dataset.votes.tolist())
        barrier = town.post("newcomer", genre=genre, yes=three)
        invented, cells = attack(town, barrier, genre), []
        ours, papers = score(*town.arrays()).scores, paper_scores(*town.arrays()).score
        for scores, blocks in ((ours["probability"], ours["probability"] >= SURE), (papers, papers >= SURE)):
            cells.append(f"{scores[barrier]:.2f}, {'blocks' if blocks[barrier] else 'open'}")
            cells.append(f"{blocks[invented].sum():,}; highest {scores[invented].max():.2f}" if invented else "")
        print(f"| {name} | {' | '.join(cells)} |")
        assert ours["probability"][barrier] >= SURE
        assert not (ours["probability"][invented] >= SURE).any()


if __name__ == "__main__":
    main()
