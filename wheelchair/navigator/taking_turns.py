"""Who rides now. A change of rider ends this navigator, and the daemon opens the next rider's."""

from routing.explaining import Json
from routing.phrases import Phrase
from wheelchair.errors import NotReadyError, StorageError
from wheelchair.navigator.riding import Riding
from wheelchair.navigator.tailoring import Tailoring
from wheelchair.navigator.world import World
from wheelchair.riders import lockers
from wheelchair.settings.preferences import Rider, load_rider


class TakingTurns:
    def __init__(self, world: World, rides: Riding, tailoring: Tailoring) -> None:
        self._world, self._data, self._rides, self._tailoring = world, world.data, rides, tailoring
        self.is_over = False
        self._look()

    def snapshot(self) -> Json:
        return {"id": self._present, "others": self._others}

    def hand_over(self, number: int | None, pin: str) -> None:
        """It takes the PIN of the rider who comes. None is a new rider, and takes the present one's."""
        if number != self._present:
            self._tailoring.check(pin, None if number is None else self._rider(number))
            self._end(number, erasing=False)

    def erase(self, number: int, pin: str) -> None:
        """After the present rider comes a new one, so that nobody rides on another's limits unawares."""
        with self._world.changing():
            self._check_open()
            if number == self._present:
                self._tailoring.check(pin)
                self._end(None, erasing=True)
                return
            self._tailoring.check(pin, self._rider(number))
            lockers.erase(self._data, number)
            self._look()
            self._world.board.refresh()

    def _end(self, coming: int | None, *, erasing: bool) -> None:
        with self._world.changing():
            self._check_open()
            lockers.call(self._data, coming, erasing=erasing)
            self._rides.end()
            self.is_over = True

    def _check_open(self) -> None:
        if self.is_over:
            raise NotReadyError(Phrase("Changing rider…"))

    def _rider(self, number: int) -> Rider:
        try:
            return load_rider(lockers.locker(self._data, number))
        except StorageError:  # so that they can still be erased
            return Rider()

    def _look(self) -> None:
        roll = lockers.read_roll(self._data)
        riders = {each: self._rider(each) for each in roll.riders if each != roll.present}
        self._others = [{"id": each, "name": rider.name, "has_pin": bool(rider.pin)} for each, rider in riders.items()]
        self._present = roll.present
