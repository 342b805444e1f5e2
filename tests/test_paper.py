import numpy as np
import pytest

from credibility.evidence import POST, VOTE
from credibility.paper import paper_scores
from credibility.scoring import score

A, B, C = 1, 2, 3
TOILET, STEPS = 1, 2
POSTS = np.array(
    [
        (1, A, TOILET, 35.6580, 139.7016, 10),
        (2, A, TOILET, 35.6600, 139.7000, 20),
        (3, B, TOILET, 35.6590, 139.7030, 30),
        (4, B, TOILET, 35.5420, 139.4450, 40),
        (5, A, TOILET, 35.6075, 139.6857, 80),
        (6, A, STEPS, 35.6580, 139.7016, 90),
    ],
    POST,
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
    posts = np.array([(0, A, STEPS, 35, 139, 0)] + [(n, B, STEPS, 35, 139, n) for n in range(1, 41)], POST)
    assert paper_scores(posts, np.array([(1, 0, B, -1, 50)], VOTE)).reliability[0] == 0.001


def test_a_score_over_one_is_clamped_to_a_probability():
    posts = np.array([(n, A, STEPS, 35, 139, n) for n in range(1000)], POST)
    assert paper_scores(posts, VOTES[:0]).score[0] == pytest.approx(1.48, abs=0.005)
    assert score(posts, VOTES[:0]).probability.max() == 0.99


def test_no_posts():
    assert len(score(POSTS[:0], VOTES[:0]).probability) == 0
