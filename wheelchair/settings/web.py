"""The client that asks other machines."""

from typing import TYPE_CHECKING, Any

from wheelchair.errors import RefusalError

if TYPE_CHECKING:
    import httpx


def web_client(**options: Any) -> "httpx.Client":
    import httpx

    try:
        return httpx.Client(**options)
    except (ImportError, ValueError, httpx.InvalidURL) as error:
        raise RefusalError("The proxy cannot be used. Set ALL_PROXY and HTTPS_PROXY to an http:// address.") from error
