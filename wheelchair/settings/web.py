"""The client that asks other machines."""

from typing import Any

import httpx

from wheelchair.errors import RefusalError


def web_client(**options: Any) -> httpx.Client:
    try:
        return httpx.Client(**options)
    except (ImportError, ValueError, httpx.InvalidURL) as error:
        raise RefusalError("The proxy cannot be used. Set ALL_PROXY and HTTPS_PROXY to an http:// address.") from error
