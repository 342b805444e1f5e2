"""The present rider's preferences and limits, and the PIN that may guard the limits."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from routing.explaining import Json
from routing.phrases import Phrase
from routing.rider import Limits
from wheelchair.errors import ForbiddenError, StorageError
from wheelchair.navigator.riding import Riding
from wheelchair.navigator.world import World
from wheelchair.settings.files import write_model
from wheelchair.settings.languages import language_named
from wheelchair.settings.options import change_settings, load_settings
from wheelchair.settings.preferences import PREFERENCES_FILE, Preferences, Rider, hashed
from wheelchair.settings.profiles import Profiles

PUSHED_FOR_S = 12 * 3600.0
TRIES, LOCKED_FOR_S = 5, 60.0


class Tailoring:
    def __init__(self, world: World, rides: Riding, rider: Rider, profile: str) -> None:
        self._world, self._rides, self._rider = world, rides, rider
        self.profiles, self.profile = Profiles(world.data), profile
        self._own, self._pushed = self.profiles.of_rider(profile, rider.limits)
        self._failures, self._failed_s = 0, 0.0

    @property
    def is_pushed(self) -> bool:
        # A clock that has jumped back must not keep the looser limits for days.
        return 0 < self._rider.pushed_until_s - self._world.clock.now_s() <= PUSHED_FOR_S

    def limits(self) -> Limits:
        return self._pushed if self._rider.pushed_until_s and self.is_pushed else self._own

    def snapshot(self) -> Json:
        return self._rider.model_dump(include=set(Preferences.model_fields)) | {
            "language": self._rides.speaker.phrases.language,
            "profile": self.profile,
            "limits": self._own.model_dump(),
            "of_profile": self.profiles.limits(self.profile).model_dump(),
            "pushed": self.is_pushed,
            "has_pin": bool(self._rider.pin),
        }

    def prefer(self, changes: Mapping[str, Any], language: str | None) -> None:
        with self._world.changing():
            if language is not None:
                change_settings(self._world.data, language=language_named(language))
            self._keep(changes)
            settings = load_settings(self._world.data)
            self._rides.speaker.use(settings.language, self._rider.units, settings.voice)

    def set_limits(self, profile: str | None, lines: Mapping[str, Any], pushed: bool | None, pin: str) -> None:
        """Another profile starts afresh. A line that equals the profile's follows it from then on."""
        with self._world.changing():
            self.check(pin)
            self.keep_up()
            before, profile = self.limits(), (profile or self.profile).strip().lower()
            wanted = self.profiles.limits(
                profile, (self._rider.limits if profile == self.profile else {}) | dict(lines)
            )
            lines = {name: value for name, value in wanted if value != getattr(self.profiles.limits(profile), name)}
            until_s = (
                self._rider.pushed_until_s if pushed is None else pushed * (self._world.clock.now_s() + PUSHED_FOR_S)
            )
            if profile != self.profile:
                self._keep({"limits": self._own.model_dump()})  # so that a power cut between the files changes nothing
                change_settings(self._world.data, profile=profile)
            self._keep({"limits": lines, "pushed_until_s": until_s})
            self.profile, (self._own, self._pushed) = profile, self.profiles.of_rider(profile, lines)
            if self.limits() != before:
                self._rides.take_limits(self.limits())

    def keep_up(self) -> None:
        """A ride that began while the rider was pushed, even before a restart, does not keep those limits."""
        if self._rider.pushed_until_s and not self.is_pushed and self._world.may_write:
            with self._world.changing(), suppress(StorageError):
                self._rider = self._rider.model_copy(update={"pushed_until_s": 0.0})
                self._rides.take_limits(self._own)
                self._keep({})

    def set_pin(self, new: str, pin: str) -> None:
        with self._world.changing():
            self.check(pin)
            self._keep({"pin": new and hashed(new)})

    def check(self, pin: str, rider: Rider | None = None) -> None:
        """Against the present rider's PIN, unless another rider is given."""
        with self._world.lock:
            if not (rider := rider or self._rider).pin:
                return
            if not pin:
                raise ForbiddenError(Phrase("This needs the PIN."))
            if self._failures >= TRIES and time.monotonic() < self._failed_s + LOCKED_FOR_S:
                raise ForbiddenError(Phrase("Too many wrong PINs. Try again in a minute."))
            if not rider.is_pin(pin):
                self._failures, self._failed_s = self._failures + 1, time.monotonic()
                raise ForbiddenError(Phrase("That is not the PIN."))
            self._failures = 0

    def _keep(self, changes: Mapping[str, Any]) -> None:
        write_model(self._world.data / PREFERENCES_FILE, changed := self._rider.model_copy(update=changes))
        self._rider = changed
