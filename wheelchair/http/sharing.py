"""The routes under /api/sync."""

from fastapi import APIRouter, Response

from wheelchair.errors import NotReadyError
from wheelchair.http.answers import qr_answer
from wheelchair.http.requests import JoinRequest, SwitchRequest
from wheelchair.navigator import Navigator
from wheelchair.sync.link import hub_address
from wheelchair.sync.member import NO_HUB


def sharing_api(navigator: Navigator) -> APIRouter:
    router, sharing = APIRouter(prefix="/api/sync"), navigator.sharing

    @router.post("", status_code=204)
    def sync_soon() -> None:
        """The outcome arrives in the status."""
        sharing.hurry()

    @router.put("/membership", status_code=204)
    def join(request: JoinRequest) -> None:
        """Agree to share with the hub. With no invite, the chair waits until its key is enrolled there."""
        sharing.join(request.invite)

    @router.delete("/membership", status_code=204)
    def leave() -> None:
        """Share nothing more."""
        sharing.leave()

    @router.get("/membership.png", response_class=Response)
    def enrolment_code() -> Response:
        """A QR code that leads a phone to the hub's form for enrolling this chair."""
        if not (standing := sharing.standing) or not standing.hub:
            raise NotReadyError(NO_HUB)
        return qr_answer(f"{hub_address(standing.hub)}/#chair={standing.key}")

    @router.put("/answers", status_code=204)
    def share_answers(request: SwitchRequest) -> None:
        """Whether later answers to "still there?" are shared as votes."""
        sharing.share_answers(request.on)

    @router.delete("/key", status_code=204)
    def erase() -> None:
        """Erase all that the rider has shared, here and everywhere. The chair gets a new key."""
        sharing.erase()

    return router
