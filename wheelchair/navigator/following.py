"""The rider finds people, follows them and mutes them."""

import re
from typing import NamedTuple

import numpy as np

from credibility.people.recommending import Question
from routing.phrases import Phrase
from wheelchair.errors import NotFoundError, RefusalError
from wheelchair.navigator.world import World
from wheelchair.people.community import Community
from wheelchair.posts.board import Post
from wheelchair.store.bodies import HEX_32
from wheelchair.store.pseudonyms import pseudonym

RECENT_POSTS = 20


class Person(NamedTuple):
    id: str  # their key
    name: str
    score: float | None  # only in the answer to a keyword
    reasons: list[str]
    followed: bool
    muted: bool
    posts: int


class Following:
    def __init__(self, world: World) -> None:
        self._world, self._board, self._community = world, world.board, Community(world.data)

    def followed_numbers(self) -> set[int]:
        """The ledger's numbers for the authors whom the rider follows."""
        with self._world.lock:
            return self._board.store.followed_by(self._board.pen.rider.name)

    def who_knows(self, keyword: str, top: int) -> list[Person]:
        board = self._board
        with self._world.lock:
            standing = board.ledger, board.store.person_number(board.pen.rider.name), board.muted_numbers
        found = self._community.ask(keyword, *standing, Question(top=top, with_followed=True, phrase=Phrase))
        with self._world.lock:
            keys = board.store.person_keys(each.person for each in found)
            people = self._people([keys[each.person] for each in found])
        return [
            person._replace(score=each.score, reasons=each.reasons) for person, each in zip(people, found, strict=True)
        ]

    def chosen(self) -> list[Person]:
        """Those whom the rider follows or has muted."""
        with self._world.lock:
            keys = {*self._board.store.person_keys(self.followed_numbers()).values(), *self._board.muted}
            return sorted(self._people(list(keys)), key=lambda person: (person.name, person.id))

    def with_recent(self, key: str) -> tuple[Person, list[Post]]:
        with self._world.lock:
            number = self._number(key)
            return self._people([key])[0], self._board.latest_by(number, RECENT_POSTS) if number else []

    def follow(self, key: str, on: bool) -> Person:
        with self._world.changing():
            self._check_other(key, "follow")
            self._board.pen.follow(key, on)
            self._board.refresh()
            return self._people([key])[0]

    def mute(self, key: str, on: bool) -> Person:
        with self._world.changing():
            self._check_other(key, "mute")
            self._board.mute(key, on)
            return self._people([key])[0]

    def _number(self, key: str) -> int | None:
        """None for someone who is muted and of whom the store has nothing."""
        number = self._board.store.person_number(key) if re.fullmatch(HEX_32, key) else None
        if number is None and key not in self._board.muted:
            raise NotFoundError("There is no such person. Take an id from a post's author, or from a search.")
        return number

    def _check_other(self, key: str, verb: str) -> None:
        if key == self._board.pen.rider.name:
            raise RefusalError(f"You cannot {verb} yourself. Choose someone else.")
        self._number(key)

    def _people(self, keys: list[str]) -> list[Person]:
        board, followed = self._board, self.followed_numbers()
        numbers = [board.store.person_number(key) or -1 for key in keys]  # the last count is always 0
        counts = np.append(np.bincount(board.ledger.everyone.posts["author"], minlength=max([0, *numbers]) + 1), 0)
        return [
            Person(key, pseudonym(key), None, [], number in followed, key in board.muted, int(counts[number]))
            for key, number in zip(keys, numbers, strict=True)
        ]
