"""Requests to X's API v2, through Tweepy: within a budget and the rate limits, and never the same one twice."""

import hashlib
import re
import shutil
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import orjson
import requests
import tweepy
from requests.adapters import HTTPAdapter

from wheelchair.errors import RefusalError
from wheelchair.settings.files import make_private_folder, write_whole

TOKEN_NAME, URL_NAME = "X_BEARER_TOKEN", "X_API_URL"
REPLIES_FOLDER = "x"
KEPT_S = 7 * 86_400  # as far back as the search reaches
TIMEOUT_S = 30
WINDOW_S = 15 * 60
TRIES = 4
RESUME = "What was fetched is kept, so the same command resumes."
_REFUSALS = {
    400: "X rejected the request. Try a shorter keyword.",
    401: f"X does not accept the token. Check {TOKEN_NAME}.",
    402: "The X account has no credit left. Add some.",
    403: "The token's plan does not allow this request. Check it in X's developer console.",
}

Reply = dict[str, Any]


class _Redirected(HTTPAdapter):
    """Tweepy has X's former address built in, and sets no timeout."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url

    def send(self, request: requests.PreparedRequest, *_: Any, **given: Any) -> requests.Response:
        request.url = self._url + request.path_url
        given |= {"timeout": TIMEOUT_S} | ({"proxies": {}} if self._url.startswith("http:") else {})
        return super().send(request, **given)


class XClient:
    def __init__(
        self,
        environment: Mapping[str, str],
        data: Path,
        budget: int,
        say: Callable[[str], None],
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        token, url = environment.get(TOKEN_NAME, "").strip(), environment.get(URL_NAME, "https://api.x.com").rstrip("/")
        if not re.fullmatch("[!-~]+", token):
            raise RefusalError(f"{TOKEN_NAME} holds no token. Set it to the bearer token of your own X app.")
        if not re.fullmatch(r"https://[\w.:-]+|http://(127\.0\.0\.1|localhost):\d+", url):
            raise RefusalError(f"{URL_NAME} would send the token unencrypted, or is no address. Use https://HOST.")
        self._client = tweepy.Client(token, return_type=dict)
        self._client.session.mount("https://", _Redirected(url))
        self._folder, self._url, self._sleep = data / REPLIES_FOLDER, url, sleep
        self.budget, self.say, self.made, self.reused = budget, say, 0, 0
        for path in self._folder.glob("*.json"):
            if path.stat().st_mtime < time.time() - KEPT_S:
                path.unlink()

    def close(self) -> None:
        self._client.session.close()

    def forget(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def has(self, call: str, **given: Any) -> bool:
        return self._path(call, given).exists()

    def get(self, call: str, **given: Any) -> Reply:
        """`call` names a method of `tweepy.Client`."""
        if (path := self._path(call, given)).exists():
            self.reused += 1
            return _parsed(path.read_bytes(), path)
        if self.made >= self.budget:
            raise RefusalError(f"The budget of {self.budget:,} requests is spent. {RESUME}")
        reply = self._fetch(call, given)
        self.made += 1
        make_private_folder(self._folder.parent)
        make_private_folder(self._folder)
        write_whole(path, orjson.dumps(reply))
        return reply

    def _fetch(self, call: str, given: Mapping[str, Any]) -> Reply:
        # No message quotes the library's or the service's, which might repeat the token.
        for attempt in range(TRIES):
            wait_s = 2.0**attempt
            try:
                if isinstance(reply := getattr(self._client, call)(**given), dict):
                    return reply
                problem = "X's answer is not what its API describes."
            except tweepy.TooManyRequests as error:
                reset_s = error.reset_time or time.time() + WINDOW_S
                problem, wait_s = "X's rate limit or usage cap is reached.", max(reset_s - time.time(), 0) + 1
                if wait_s > 2 * WINDOW_S:
                    raise RefusalError(f"{problem} Try again in {wait_s / 3600:.0f} hours. {RESUME}") from None
            except tweepy.TwitterServerError:
                problem = "X has a fault."
            except tweepy.HTTPException as error:
                status = error.response.status_code
                raise RefusalError(f"{_REFUSALS.get(status, f'X answered with status {status}.')} {RESUME}") from None
            except (requests.RequestException, ValueError):
                problem = "X cannot be reached, or its answer cannot be read."
            if attempt + 1 < TRIES:
                self.say(f"{problem} Waiting {wait_s:.0f} s; Ctrl-C loses nothing.")
                self._sleep(wait_s)
        raise RefusalError(f"{problem} Try again later. {RESUME}")

    def _path(self, call: str, given: Mapping[str, Any]) -> Path:
        name = hashlib.sha256(orjson.dumps([self._url, call, given], option=orjson.OPT_SORT_KEYS)).hexdigest()
        return self._folder / f"{name[:32]}.json"


def _parsed(content: bytes, path: Path) -> Reply:
    try:
        return dict(orjson.loads(content))
    except (ValueError, TypeError):
        raise RefusalError(f"{path} is damaged. Remove it, or add --fresh.") from None
