"""The way to a hub, over HTTPS. Whatever comes back is bounded in size and in time.

httpx is imported where it is used, so that a start with no hub is a tenth of a second quicker.
"""

import ipaddress
import time
import zlib
from contextlib import suppress

import orjson
from pydantic import BaseModel, ValidationError

from wheelchair.errors import NotReadyError, RefusalError, printable
from wheelchair.settings.web import web_client
from wheelchair.sync.wire import LARGEST_MESSAGE_BYTES, LONGEST_INVITE, Ask, Joining, Reply, refuse_if_intricate

SILENCE_S = 15.0
LONGEST_ANSWER_S = 180.0


def hub_address(given: str) -> str:
    """In the one spelling that the settings keep."""
    import httpx

    try:
        url = httpx.URL(given.strip() if "://" in given else f"https://{given.strip()}")
        host = url.host  # which is decoded only when it is asked for
    except (httpx.InvalidURL, UnicodeError):
        url, host = httpx.URL(), ""
    if url.scheme not in ("http", "https") or not host or url.userinfo or url.query or (url.port or 0) > 65535:
        raise RefusalError(f"{given!r} is not a hub's address. Give one like https://hub.example.org.")
    if url.scheme == "http" and not _is_loopback(url.host):
        raise RefusalError(
            f"{url} is plain HTTP, which others on the network can read. Use the hub's https:// address."
        )
    return str(url.copy_with(fragment=None)).rstrip("/")


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


class Link:
    def __init__(self, address: str) -> None:
        self.address = hub_address(address)
        headers = {"Content-Type": "application/json", "Accept-Encoding": "gzip", "User-Agent": "wheelchair-nav"}
        # A proxy would carry plain HTTP off the machine.
        self._client = web_client(headers=headers, timeout=SILENCE_S, trust_env=self.address.startswith("https"))

    def close(self) -> None:
        self._client.close()

    def exchange(self, ask: Ask) -> Reply:
        try:
            return Reply.model_validate_json(self._post("/sync", ask))
        except ValidationError:
            raise RefusalError(f"{self.address} does not answer as a hub does. Check the address.") from None

    def join(self, key: str, invite: str) -> None:
        self._post("/join", Joining(key=key, invite=invite[:LONGEST_INVITE]))

    def _post(self, path: str, message: BaseModel) -> bytes:
        import httpx

        content, deadline_s = bytearray(), time.monotonic() + LONGEST_ANSWER_S
        self._client.cookies.clear()  # one would tie a chair's requests together
        try:
            body = message.model_dump_json(exclude_defaults=True)
            with self._client.stream("POST", self.address + path, content=body) as response:
                # httpx would inflate a piece of any size.
                inflater = zlib.decompressobj(31) if response.headers.get("content-encoding") == "gzip" else None
                size = 0
                for piece in response.iter_raw():
                    content += inflater.decompress(piece, LARGEST_MESSAGE_BYTES + 1) if inflater else piece
                    if max(len(content), size := size + len(piece)) > LARGEST_MESSAGE_BYTES:
                        raise RefusalError("The hub's answer is too large, and was dropped.")
                    if time.monotonic() > deadline_s:
                        raise httpx.ReadTimeout("it is too slow")
        except (httpx.HTTPError, zlib.error) as error:
            raise NotReadyError(
                f"The hub cannot be reached ({error}). Everything is kept for the next sync."
            ) from error
        refuse_if_intricate(bytes(content))
        if response.is_success:
            return bytes(content)
        with suppress(orjson.JSONDecodeError, TypeError, KeyError):
            if response.status_code in (413, 422):
                raise RefusalError(printable(str(orjson.loads(content)["detail"])))
        raise NotReadyError(f"{self.address} answers with status {response.status_code}. Check the address, or wait.")
