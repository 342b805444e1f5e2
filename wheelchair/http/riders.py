"""The routes under /api for the present rider's preferences and limits, and for the chair's other riders."""

from typing import Annotated, Any

from fastapi import APIRouter, Path
from pydantic import Field

from wheelchair.http.requests import Pin, Request
from wheelchair.navigator import Navigator
from wheelchair.settings.preferences import Preferences


class PreferencesRequest(Preferences):
    language: str | None = None


class GuardedRequest(Request):
    pin: Pin = ""


class LimitsRequest(GuardedRequest):
    profile: str | None = Field(None, description="Another profile starts with none of the rider's own lines.")
    limits: dict[str, Any] = Field({}, description="Lines of the profile to change for this rider.")
    pushed: bool | None = Field(None, description="It ends by itself after 12 hours.")


class PinRequest(GuardedRequest):
    new: Pin = Field(description="Empty for none.")


class TurnRequest(GuardedRequest):
    id: int | None = Field(description="Null for a new rider.")


def riders_api(navigator: Navigator) -> APIRouter:
    router, tailoring = APIRouter(prefix="/api"), navigator.tailoring

    @router.patch("/rider", status_code=204)
    def prefer(request: PreferencesRequest) -> None:
        """Change the preferences that are given."""
        tailoring.prefer(request.model_dump(exclude_unset=True, exclude={"language"}), request.language)

    @router.patch("/rider/limits", status_code=204)
    def set_limits(request: LimitsRequest) -> None:
        """They hold at once, for a ride in progress too."""
        tailoring.set_limits(request.profile, request.limits, request.pushed, request.pin)

    @router.put("/rider/pin", status_code=204)
    def set_pin(request: PinRequest) -> None:
        """It guards the limits, riding beyond them, and choosing or erasing the rider."""
        tailoring.set_pin(request.new, request.pin)

    @router.put("/riders/present", status_code=202)
    def hand_over(request: TurnRequest) -> None:
        """The ride and the events end. Requests wait until the next rider's things are open."""
        navigator.turns.hand_over(request.id, request.pin)

    @router.post("/riders/{id}/erasure", status_code=202)
    def erase(number: Annotated[int, Path(alias="id", ge=0, lt=1 << 31)], request: GuardedRequest) -> None:
        """Erase all of a rider's things, and all that they posted, here and at the hub."""
        navigator.turns.erase(number, request.pin)

    return router
