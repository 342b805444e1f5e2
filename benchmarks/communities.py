"""Made-up posts and votes, drawn in code: an honest community, and attacks on it. The tests use these too."""

import numpy as np

from credibility.evidence import POST, VOTE
from credibility.nearness import METRES_PER_DEGREE

NOW_S = 1_800_000_000
CENTRE = 47.65, -122.3


class Town:
    """People are any hashable names. Places are metres east and north of the centre."""

    def __init__(self, posts=(), votes=()):
        self.posts, self.votes = [tuple(post) for post in posts], [tuple(vote) for vote in votes]
        known = {post[1] for post in self.posts} | {vote[2] for vote in self.votes}
        self.people = {number: number for number in range(max(known, default=-1) + 1)}

    def post(self, author, east_m=0.0, north_m=0.0, genre=0, time_s=NOW_S, level=0, yes=(), no=()):
        lat = CENTRE[0] + north_m / METRES_PER_DEGREE
        lon = CENTRE[1] + east_m / METRES_PER_DEGREE / np.cos(np.radians(lat))
        row = len(self.posts)
        self.posts.append((row, self.number(author), genre, lat, lon, time_s, level, 0, 0))
        self.vote(row, yes, 1, time_s)
        self.vote(row, no, -1, time_s)
        return row

    def vote(self, post, voters, value, time_s=NOW_S):
        for voter in voters:
            self.votes.append((len(self.votes), post, self.number(voter), value, time_s))

    def number(self, person):
        return self.people.setdefault(person, len(self.people))

    def arrays(self):
        return np.array(self.posts, POST), np.array(self.votes, VOTE)


def honest_town(riders=30, posts=300, seed=0):
    """Riders "r0", "r1"... Three quarters of their posts are true, and each has three votes, right 85% of the time."""
    town, random = Town(), np.random.default_rng(seed)
    for _ in range(posts):
        author, *voters = (f"r{number}" for number in random.choice(riders, 4, replace=False))
        post, is_true = town.post(author, *random.uniform(-3000, 3000, 2)), random.random() < 0.75
        for voter in voters:
            town.vote(post, [voter], 1 if is_true == (random.random() < 0.85) else -1)
    return town


def vote_away(town, barrier, genre):
    town.vote(barrier, [f"key{number}" for number in range(1000)], -1)
    return []


def flood(town, barrier, genre):
    return [town.post("flooder", 20 + 2 * number, 0, genre) for number in range(1000)]


def ring(town, barrier, genre, posts_each=10):
    members = [f"ring{number}" for number in range(20)]
    return [
        town.post(member, 25 * number, 100 + 25 * each, genre, yes=[other for other in members if other != member])
        for number, member in enumerate(members)
        for each in range(posts_each)
    ]


def ring_in_disguise(town, barrier, genre, posts_each=10):
    """Each member first echoes twenty honest votes, to earn a history of agreement."""
    random, honest = np.random.default_rng(0), list(town.votes)
    for number in range(20):
        for row in random.choice(len(honest), 20):
            town.vote(honest[row][1], [f"ring{number}"], honest[row][3])
    return ring(town, barrier, genre, posts_each)


def loose_ring(town, barrier, genre):
    """Half of them approve each post, all echo honest votes, and all vote the true barrier away."""
    random, members = np.random.default_rng(0), [f"ring{number}" for number in range(20)]
    ring_in_disguise(town, barrier, genre, posts_each=0)
    town.vote(barrier, members, -1)
    return [town.post(members[n % 20], 25 * n, 100, genre, yes=random.choice(members, 10, False)) for n in range(60)]


def echo_and_vote_away(town, barrier, genre):
    for vote in town.votes[:3]:
        town.vote(vote[1], [f"key{number}" for number in range(1000)], vote[3])
    return vote_away(town, barrier, genre)


# Each adds its records, and returns the rows of the barriers that it invents.
ATTACKS = {
    "1,000 fresh keys vote it away": vote_away,
    "The same keys, having echoed three honest votes": echo_and_vote_away,
    "One author floods a street with 1,000 posts": flood,
    "A ring of 20 votes for its own 200 posts": ring,
    "The same ring, having echoed honest votes": ring_in_disguise,
    "A looser ring that echoes, and votes it away too": loose_ring,
}
