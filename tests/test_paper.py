import numpy as np
import pytest

from credibility.evidence import POST, VOTE
from credibility.paper import Variant, paper_scores

A, B, C = 1, 2, 3
TOILET, STEPS = 1, 2


def posts_of(rows):
    return np.array([(*row, 0, 0, 0) for row in rows], POST)


POSTS = posts_of(
    [
        (1, A, TOILET, 35.6580, 139.7016, 10),
        (2, A, TOILET, 35.6600, 139.7000, 20),
        (3, B, TOILET, 35.6590, 139.7030, 30),
        (4, B, TOILET, 35.5420, 139.4450, 40),
        (5, A, TOILET, 35.6075, 139.6857, 80),
        (6, A, STEPS, 35.6580, 139.7016, 90),
    ]
)
VOTES = np.array([(1, 0, B, 1, 50), (2, 1, B, -1, 60), (3, 2, C, 1, 100), (4, 3, A, 1, 70), (5, 4, B, 0, 110)], VOTE)
R = [0.210727, 0.189271, 0.200000, 0.208656, 0.200166, 0.200000]
I = [0.213355, 0.191569, 0.200274, 0.208938, 0.202539, 0.200000]  # noqa: E741


def test_the_worked_values():
    found = paper_scores(POSTS, VOTES)
    assert found.reliability == pytest.approx(R, abs=5e-7)
    assert found.score == pytest.approx(I, abs=5e-7)


def test_the_order_of_the_rows_does_not_matter():
    votes = VOTES[::-1].copy()
    votes["post"] = len(POSTS) - 1 - votes["post"]
    assert paper_scores(POSTS[::-1], votes).score[::-1] == pytest.approx(I, abs=5e-7)


def test_only_a_voters_last_vote_exists_and_a_self_vote_does_not():
    votes = np.concatenate((VOTES, np.array([(6, 0, B, -1, 45), (7, 0, A, 1, 55)], VOTE)))
    assert paper_scores(POSTS, votes).score == pytest.approx(I, abs=5e-7)


def test_a_heavy_no_stops_at_the_clamp():
    posts = posts_of([(0, A, STEPS, 35, 139, 0)] + [(n, B, STEPS, 35, 139, n) for n in range(1, 41)])
    assert paper_scores(posts, np.array([(1, 0, B, -1, 50)], VOTE)).reliability[0] == 0.001


def test_an_author_can_farm_it_by_posting_more():
    posts = posts_of([(n, A, STEPS, 35, 139, n) for n in range(1000)])
    assert paper_scores(posts, VOTES[:0]).score[0] == pytest.approx(1.48, abs=0.005)


def test_without_geo_the_score_is_r():
    assert paper_scores(POSTS, VOTES, Variant(geo=False)).score == pytest.approx(R, abs=5e-7)


def test_a_flat_vote_counts_a_fifth_even_from_a_voter_with_no_post():
    step = 0.2 * 0.2 * 0.8 * 0.2
    found = paper_scores(POSTS, VOTES, Variant(weighted=False)).reliability
    assert found[:4] == pytest.approx([0.2 + step, 0.2 - step, 0.2 + step, 0.2 + step])


def test_no_posts():
    assert len(paper_scores(POSTS[:0], VOTES[:0]).score) == 0
