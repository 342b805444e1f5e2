"""The rider finds people, follows them and mutes them."""

from wheelchair.navigator.world import World


class Following:
    def __init__(self, world: World) -> None:
        self._world, self._board = world, world.board

    def followed_numbers(self) -> set[int]:
        """The ledger's numbers for the authors whom the rider follows."""
        with self._world.lock:
            return self._board.store.followed_by(self._board.pen.rider.name)
