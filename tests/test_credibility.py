"""The default model: the paper's four properties, ageing, and attacks."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.communities import ATTACKS, NOW_S, Town, honest_town, loose_ring
from credibility.judging import Constants
from credibility.scoring import SURE, rescore, score
from wheelchair.posts.ageing import CLEARED_BELOW, DAY_S, ageing_at
from wheelchair.store.bodies import GENRES

STEPS, WORKS, LIFT_OUT = (GENRES.index(genre) for genre in ("steps", "works", "lift-out"))
THREE = ["r1", "r2", "r3"]
FAR_M = 200_000


def scores(town, days=None, **constants):
    ageing = None if days is None else ageing_at(NOW_S + days * DAY_S)
    return score(*town.arrays(), ageing, Constants(**constants)).scores


def chances(town, days=None, **constants):
    return scores(town, days, **constants)["probability"]


def blocks(found):
    return (found["probability"] >= SURE) & found["confirmed"]


def with_history(town, author, east_m=0, north_m=0, verdict="yes"):
    for number in range(8):
        town.post(author, east_m + 30 * number, north_m + 30, **{verdict: [f"r{number + each}" for each in range(3)]})


def holds_only_with(town, higher, lower, **part):
    """The first post beats the second, and without this part of the model it does not."""
    whole, without = chances(town), chances(town, **part)
    assert whole[higher] > whole[lower] + 0.01
    assert without[higher] == pytest.approx(without[lower], abs=0.002)


def test_property_1_a_post_by_an_author_whose_posts_have_been_credible_is_credible():
    town = honest_town()
    with_history(town, "good", north_m=5000)
    with_history(town, "bad", north_m=6000, verdict="no")
    holds_only_with(town, town.post("good", 0, 9000), town.post("bad", 0, 9100), record=0, experience=0)


def test_property_2_approval_from_such_an_author_raises_it_more():
    town = honest_town()
    with_history(town, "good", north_m=5000)
    with_history(town, "bad", north_m=5050, verdict="no")
    for post in range(12):
        town.vote(post, ["good", "bad"], town.votes[3 * post][3])
    approved = [town.post(f"new{voter}", 0, 5200 + 20 * len(voter), yes=[voter]) for voter in ("good", "bad")]
    holds_only_with(town, *approved, credible_voter=0)


def test_property_3_a_vote_counts_more_from_someone_who_has_posted_a_lot_near_the_place():
    town = honest_town()
    for number in range(20):
        town.post("local", 30 * number, 5000)
        town.post("visitor", FAR_M + 30 * number, 5000)
    approved = [town.post(f"new{voter}", 0, 5100 + 20 * len(voter), yes=[voter]) for voter in ("local", "visitor")]
    holds_only_with(town, *approved, local_voter=0)


def test_property_4_posts_gain_where_their_authors_confirmed_posts_cluster():
    town = honest_town()
    with_history(town, "author", north_m=5000)
    holds_only_with(town, town.post("author", 100, 5100), town.post("author", 100, 9000), local_author=0)


def test_a_cluster_that_nobody_has_confirmed_gains_nothing():
    town = honest_town()
    clustered = [town.post("author", 30 * number, 5000) for number in range(50)]
    alone = town.post("other", 0, 9000)
    assert set(chances(town)[clustered]) == {chances(town)[alone]}


def test_repeating_a_confirmed_post_of_ones_own_gains_nothing():
    town = honest_town()
    town.post("author", 0, 5000, yes=THREE)
    other = town.post("author", 100, 5000)
    before = chances(town)[other]
    for _ in range(100):
        town.post("author", 1, 5000)
    assert chances(town)[other] == pytest.approx(before, abs=1e-3)


def test_a_chair_that_holds_three_posts():
    town = Town()
    plain, liked, disputed = town.post("a"), town.post("a", 500, yes=["b"]), town.post("b", 1000, no=["a"])
    found = chances(town)
    assert 0.2 < found[disputed] < 0.55 < found[plain] < found[liked] < SURE
    assert len(chances(Town())) == 0


def test_four_friends_who_check_all_of_each_others_posts_become_established():
    town, friends = Town(), "abcd"
    posts = [town.post(friends[number % 4], 100 * number, yes=friends) for number in range(12)]
    assert blocks(scores(town))[posts].all()


@pytest.mark.parametrize("attack", ATTACKS.values())
@pytest.mark.parametrize("genre", [STEPS, WORKS])
def test_under_attack_the_confirmed_barrier_still_blocks_and_the_invented_ones_do_not(attack, genre):
    town = honest_town()
    barrier = town.post("newcomer", genre=genre, yes=THREE)
    invented = attack(town, barrier, genre)
    for days in (None, 0):
        found = scores(town, days)
        assert blocks(found)[barrier]
        assert not (found["probability"][invented] >= SURE).any()


def test_a_sparse_ring_that_nobody_else_has_approved_is_not_established():
    town, random = honest_town(), np.random.default_rng(0)
    members = [f"ring{number}" for number in range(20)]
    invented = [town.post(members[n % 20], 20 * n, 5000, yes=random.choice(members, 5, False)) for n in range(200)]
    assert chances(town)[invented].max() < SURE


def test_keys_that_vote_many_barriers_away_together_gain_no_standing_by_it():
    town = honest_town()
    barriers = [town.post("r0", 50 * number, 5000, yes=THREE) for number in range(10)]
    for barrier in barriers:
        town.vote(barrier, [f"key{number}" for number in range(300)], -1)
    assert blocks(scores(town, 0))[barriers].all()


def test_a_thousand_newcomers_weigh_about_as_much_as_one():
    town = honest_town()
    one, thousand = town.post("a", 0, 5000, no=["key"]), town.post("b", 0, 6000, no=range(-1000, 0))
    assert 0 < chances(town)[one] - chances(town)[thousand] < 0.08


def test_works_and_a_broken_lift_fade_and_steps_do_not():
    town = Town()
    steps, works, lift = (town.post("a", genre=genre) for genre in (STEPS, WORKS, LIFT_OUT))
    fresh = chances(town, 0)
    assert chances(town, 3)[works] > 0.97 * fresh[works]
    assert chances(town, 21)[works] == pytest.approx(fresh[works] / 2, abs=1e-5)
    assert chances(town, 14)[lift] < CLEARED_BELOW
    assert chances(town, 3650)[steps] == fresh[steps]


@pytest.mark.parametrize("voter", ["r1", "stranger", "author"])
def test_still_there_renews_a_report(voter):
    town = honest_town()
    works = town.post("author", 0, 5000, WORKS)
    assert chances(town, 60)[works] < CLEARED_BELOW
    town.vote(works, [voter], 1, NOW_S + 60 * DAY_S)
    assert chances(town, 60)[works] > 0.6


@pytest.mark.parametrize(("confirmers", "needed"), [(0, 2), (3, 3), (12, 4)])
def test_one_rider_raises_a_report_and_it_takes_more_to_clear_it(confirmers, needed):
    town = honest_town()
    steps = town.post("author", 0, 5000, STEPS, yes=[f"r{number}" for number in range(confirmers)])
    gone = 0
    while chances(town, 2)[steps] >= CLEARED_BELOW:
        town.vote(steps, [f"r{29 - gone}"], -1, NOW_S + DAY_S)
        gone += 1
    assert 2 <= gone <= needed
    town.vote(steps, ["stranger"], 1, NOW_S + 2 * DAY_S)
    assert chances(town, 2)[steps] < 0.3


@pytest.mark.parametrize(("genre", "days"), [(LIFT_OUT, 3), (GENRES.index("obstacle"), 700), (STEPS, 3)])
@pytest.mark.parametrize("reporter", ["r9", "stranger"])
def test_a_barrier_that_comes_back_is_a_new_report(genre, days, reporter):
    town = honest_town()
    first = town.post("r0", 0, 5000, genre)
    town.vote(first, THREE, -1, NOW_S + 2 * DAY_S)
    again = town.post(reporter, 1, 5000, genre, NOW_S + days * DAY_S)
    found = scores(town, days)
    assert found["probability"][first] < CLEARED_BELOW < 0.5 < found["probability"][again]
    assert (found["thing"][again], found["disagree"][again]) == (first, 0)


def test_the_author_is_not_blamed_when_a_lift_has_been_mended():
    town = honest_town()
    steps = town.post("author", 0, 5000, STEPS)
    before = chances(town, 9)[steps]
    for number in range(1, 4):
        town.vote(town.post("author", 30 * number, 5000, LIFT_OUT, yes=THREE), THREE, -1, NOW_S + 8 * DAY_S)
    assert chances(town, 9)[steps] == pytest.approx(before, abs=0.02)


def test_a_larger_ring_made_in_a_day_does_not_displace_a_small_community():
    town, random = honest_town(riders=8, posts=60), np.random.default_rng(0)
    town.posts = [(*post[:5], NOW_S - random.integers(30) * DAY_S, *post[6:]) for post in town.posts]
    barrier = town.post("r0", yes=THREE)
    loose_ring(town, barrier, STEPS)
    assert np.flatnonzero(blocks(scores(town, 0))[barrier:]).tolist() == [0]


def test_a_date_in_the_future_does_not_keep_a_report_fresh():
    town = Town()
    honest, dated = town.post("a", genre=WORKS), town.post("b", 100, genre=WORKS, time_s=4e9)
    town.vote(honest, ["c"], 1, 4e9)
    assert chances(town, 90)[honest] < CLEARED_BELOW
    assert chances(town, 0)[dated] < 0.4
    town.vote(dated, ["c"], 1)
    assert chances(town, 0)[dated] > 0.7


def test_reports_of_the_same_thing_support_each_other():
    town = Town()
    first, second, alone = town.post("a"), town.post("b", 4, 4), town.post("c", 500)
    others = town.post("d", 2, genre=WORKS), town.post("e", 2, level=1), town.post("f", 25)
    found = scores(town)
    assert found["thing"].tolist() == [first, first, alone, *others]
    assert found["probability"][first] == found["probability"][second] > found["probability"][alone] + 0.05


def test_a_row_of_reports_along_a_street_is_not_one_thing():
    town = Town()
    for number in range(40):
        town.post(number, 5 * number)
    assert np.bincount(scores(town)["thing"]).max() <= 3


PEOPLE, METRES, HOURS = st.integers(0, 7), st.integers(0, 6).map(lambda n: 5 * n), st.integers(0, 3)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(PEOPLE, METRES, METRES, st.sampled_from([STEPS, WORKS]), HOURS), min_size=1, max_size=25),
    st.lists(st.tuples(st.integers(0, 24), PEOPLE, st.sampled_from([1, 1, 0, -1]), HOURS), max_size=80),
    st.integers(0, 1000),
)
def test_neither_the_order_of_the_records_nor_the_numbers_of_the_people_matter(posted, voted, seed):
    town, random, ageing = Town(), np.random.default_rng(seed), ageing_at(NOW_S + 5 * DAY_S)
    for *said, hours in posted:
        town.post(*said, time_s=NOW_S + 3600 * hours)
    for post, voter, value, hours in voted:
        town.vote(post % len(posted), [voter], value, NOW_S + 3600 * hours)
    posts, votes = town.arrays()
    expected = score(posts, votes, ageing).scores
    assert ((expected["probability"] > 0) & (expected["probability"] < 1)).all()

    order, renamed = random.permutation(len(posts)), random.permutation(50)
    posts, votes = posts[order], random.permutation(votes)
    posts["author"], votes["voter"] = renamed[posts["author"]], renamed[votes["voter"]]
    votes["post"] = np.argsort(order)[votes["post"]]
    found = score(posts, votes, ageing).scores
    assert found["probability"].tolist() == expected["probability"][order].tolist()
    assert order[found["thing"]].tolist() == expected["thing"][order].tolist()


def test_a_new_record_scores_at_once_nearly_as_a_rebuild_will():
    town, ageing = honest_town(), ageing_at(NOW_S)
    first = town.post("r5", 0, 5000)
    before = score(*town.arrays(), ageing)
    changed = [town.post("r7", 3, 5000), town.post("nobody", 900, 5000, GENRES.index("other"), yes=["else"]), 17]
    town.vote(17, THREE, -1)
    quick, rebuilt = rescore(*town.arrays(), before, np.array(changed), ageing).scores, scores(town, 0)
    assert quick["probability"][[first, *changed]] == pytest.approx(rebuilt["probability"][[first, *changed]], abs=0.05)
    assert quick["thing"].tolist() == rebuilt["thing"].tolist()
    assert np.flatnonzero(quick[: first + 1] != before.scores).tolist() == [17, first]
