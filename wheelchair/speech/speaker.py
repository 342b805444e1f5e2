"""The one thing that is being said. A newer one replaces it, and an old one cannot be fetched as sound."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from routing.explaining import Json
from wheelchair.errors import NotFoundError
from wheelchair.settings.languages import Units
from wheelchair.speech.engines import spoken, what_is_missing
from wheelchair.speech.phrases import Phrases

FRESH_FOR_S = 4.0
SHOWN_FOR_S = 15.0


class Utterance(NamedTuple):
    id: str
    text: str
    interrupts: bool
    at_s: float


class Speaker:
    def __init__(self, data: Path, language: str, units: Units, voice: str) -> None:
        self.use(language, units, voice)
        self._mark = data / "muted"
        self.is_muted = self._mark.exists()
        self._latest: Utterance | None = None

    def use(self, language: str, units: Units, voice: str) -> None:
        self.phrases = Phrases(language, units)
        # The setting names one engine's voice, and the rider may since have chosen a language of the other.
        fits = voice.endswith(".htsvoice") == self.phrases.voice.endswith(".htsvoice")
        self._engine = self.phrases.engine, voice if voice and fits else self.phrases.voice
        self._problem = what_is_missing(*self._engine)

    def read_out(self, text: str) -> bytes:
        return spoken(text, *self._engine)

    def say(self, text: str, now_s: float, *, interrupts: bool) -> None:
        self._latest = Utterance(secrets.token_hex(6), text, interrupts, now_s)

    def hush(self) -> None:
        self._latest = None

    def mute(self, is_muted: bool) -> None:
        self.is_muted = is_muted
        with suppress(OSError):  # on a full disk it holds until the next start
            self._mark.touch(0o600) if is_muted else self._mark.unlink(missing_ok=True)

    def describe(self, now_s: float) -> Json:
        found = {"muted": self.is_muted, "language": self.phrases.language, "problem": self._problem, "said": None}
        if not (said := self._latest) or now_s - said.at_s > SHOWN_FOR_S:
            return found
        audio = None if self.is_muted or self._problem else f"/api/speech/{said.id}.wav"
        return found | {"said": {"id": said.id, "text": said.text, "interrupts": said.interrupts, "audio": audio}}

    def sound(self, utterance_id: str, now_s: float) -> bytes:
        """Safe to call from any thread."""
        if not (said := self._latest) or said.id != utterance_id or now_s - said.at_s > FRESH_FOR_S:
            raise NotFoundError("That is no longer to be said.")
        return self.read_out(said.text)
