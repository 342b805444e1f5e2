"""The routes under /api for speech, tracks and notices."""

import time
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response

from wheelchair.http.requests import SpeechRequest, TrackRequest
from wheelchair.navigator import Navigator

LONGEST_SPOKEN = 600  # characters


def controls_api(navigator: Navigator) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.put("/speech", status_code=204)
    def set_speech(request: SpeechRequest) -> None:
        """Muted speech still arrives as text."""
        navigator.rides.mute(request.muted)

    @router.post("/speech/repeat", status_code=204)
    def repeat() -> None:
        """Say what holds now."""
        navigator.rides.repeat()

    @router.get("/speech/{id}.wav", response_class=Response)
    def sound(utterance_id: Annotated[str, Path(alias="id")]) -> Response:
        """What has just been said, as sound. After a few seconds it is 404, so that nothing stale is played."""
        return Response(navigator.rides.speaker.sound(utterance_id, time.monotonic()), media_type="audio/wav")

    @router.get("/speech/reading", response_class=Response)
    def read_out(text: Annotated[str, Query(min_length=1, max_length=LONGEST_SPOKEN)]) -> Response:
        """A label as sound, for a rider who scans or cannot see it."""
        return Response(navigator.rides.speaker.read_out(text), media_type="audio/wav")

    @router.put("/track", status_code=204)
    def set_track(request: TrackRequest) -> None:
        """Start or stop recording a track into the data folder."""
        navigator.rides.record(request.recording)

    @router.delete("/notices", status_code=204)
    def dismiss_notices() -> None:
        """The rider has seen them."""
        navigator.dismiss_notices()

    return router
