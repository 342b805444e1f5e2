"""What the map is given to draw: the ways as this rider finds them, and posts in clusters."""

import pytest

from routing.hazards import Place
from routing.verdicts import ways_within
from tests.drawing import PROFILES, moved
from wheelchair.store.bodies import Details

WORLD = (-180, -90, 180, 90)


@pytest.mark.parametrize(
    ("way", "node", "for_manual", "for_powered"),
    [
        ("", "", None, None),  # the tiles draw it as unknown
        ("surface=asphalt", "", "passable way", "passable way"),
        ("surface=cobblestone", "", "difficult way", "difficult way"),
        ("width=0.77", "", "difficult way", "blocked way"),
        ("incline=9.5%", "", "blocked slope", "difficult slope"),
        ("highway=steps", "", "blocked steps", "blocked steps"),
        ("", "barrier=kerb kerb=lowered", "passable kerb", "passable kerb"),
        ("", "barrier=kerb kerb:height=0.04", "blocked kerb", "difficult kerb"),
        ("", "barrier=kerb", "unknown kerb", "unknown kerb"),
        ("", "barrier=stile", "blocked barrier", "blocked barrier"),
        ("", "highway=elevator", "passable lift", "passable lift"),
    ],
)
def test_each_thing_is_drawn_for_the_riders_limits(short_cut, way, node, for_manual, for_powered):
    planner = short_cut(way, node).planner
    for profile, expected in (("manual", for_manual), ("powered", for_powered)):
        features = ways_within(planner.network.graph, planner.prices(PROFILES.limits(profile)), WORLD)
        found = {"{verdict} {thing}".format(**each["properties"]) for each in features}
        assert found == {expected} - {None}


def test_a_cluster_shows_its_gravest_post_and_counts_its_things(navigator, block):
    for genre, east_m in (("toilet", 0), ("steps", 30), ("steps", 31), ("food", 60)):
        navigator.posts.add(genre, Place(moved(block["A"], east_m)), Details())

    def clusters(cell_m):
        return [(post.body.genre, count) for post, count in navigator.posts.clusters(WORLD, cell_m)]

    assert clusters(100_000) == [("steps", 3)]
    assert sorted(clusters(10)) == [("food", 1), ("steps", 1), ("toilet", 1)]
