"""A crowd from X, as in the paper: the authors of the latest posts that match, whom they follow and what they write."""

import html
import math
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from credibility.people.crowd import Candidates
from wheelchair.errors import RefusalError
from wheelchair.people.named import STRANGER, NamedCrowd
from wheelchair.people.x_client import RESUME, Reply, XClient

POSTS_A_PAGE, FEWEST_A_PAGE, FOLLOWS_A_PAGE = 100, 10, 1000
FOLLOWING, TIMELINE = "get_users_following", "get_users_tweets"
_WHOLE_TEXT = {"tweet_fields": ["note_tweet"]}  # or a long post is cut at 280 characters
_COUNTS = ["public_metrics"]


class User(NamedTuple):
    id: str
    name: str
    followers: int
    followees: int


def search_x(
    client: XClient, keyword: str, asker: str | None, method: str, latest: int, show: Callable[[str, float], None]
) -> tuple[NamedCrowd, Candidates, int]:
    """With the asker's number. Only what the method needs is fetched."""
    try:
        return _gather(client, keyword, asker, method, latest, show)
    except (KeyError, TypeError, AttributeError):
        raise RefusalError("X's answer is not what its API describes. Try again later, with --fresh.") from None


def _gather(
    client: XClient, keyword: str, asker: str | None, method: str, latest: int, show: Callable[[str, float], None]
) -> tuple[NamedCrowd, Candidates, int]:
    if asker and not re.fullmatch(r"[A-Za-z0-9_]{1,15}", asker):
        raise RefusalError(f"{asker[:40]!r} is no name on X. Give the one after the @.")
    client.say(f"The search takes up to {math.ceil(latest / POSTS_A_PAGE) + bool(asker)} requests to X.")
    own = _looked_up(client, asker) if asker else None
    users, posts = _matches(client, keyword, latest, show)
    matched = len(posts)
    everyone = list(({own.id: own} | users if own and users else users).values())
    linked = everyone if method.startswith(("default", "common")) else [own] if own and users else []
    read = everyone if own and method.endswith(("default", "similar")) else []
    _say_cost(client, len(users), linked, read)

    names, follows = {user.id: user.name for user in everyone}, []
    for done, user in enumerate(linked):
        show("Reading follows", done / len(linked))
        for page in _pages(client, FOLLOWING, "pagination_token", _following(user)) if user.followees else ():
            follows += [(user.name, names.get(each["id"], f"#{each['id']}")) for each in page.get("data", ())]
    for done, user in enumerate(read):
        show("Reading posts", done / len(read))
        for post in client.get(TIMELINE, **_timeline(user)).get("data", ()):
            posts.setdefault(post["id"], (user.name, _text(post)))

    authors, texts = [author for author, _ in posts.values()], [text for _, text in posts.values()]
    named = NamedCrowd(authors, texts, np.zeros(len(posts)), [a for a, _ in follows], [b for _, b in follows])
    for user in everyone:  # the follows that were fetched are a small part of anyone's followers
        if user.name in named.numbers:
            named.crowd.follows.followers[named.numbers[user.name]] = user.followers
    number = named.numbers.get(own.name, STRANGER) if own else STRANGER
    client.say(f"Made {client.made:,} requests, and reused {client.reused:,} replies of the last week.")
    return named, named.crowd.writings.authors_of(np.arange(matched), number), number


def _looked_up(client: XClient, name: str) -> User:
    if not (found := client.get("get_user", username=name, user_fields=_COUNTS).get("data")):
        raise RefusalError(f"X has no user @{name}. Check the name after --as.")
    return _user(found)


def _matches(
    client: XClient, keyword: str, latest: int, show: Callable[[str, float], None]
) -> tuple[dict[str, User], dict[str, tuple[str, str]]]:
    """The authors by their ids, and each post's author and text by its id."""
    quoted = " ".join(f'"{word}"' for word in re.sub(r'["\\]', " ", keyword).split())  # so that none is an operator
    size = max(FEWEST_A_PAGE, min(POSTS_A_PAGE, latest))
    given = {"query": f"{quoted} -is:retweet", "max_results": size, "expansions": ["author_id"], "user_fields": _COUNTS}
    users: dict[str, User] = {}
    posts: dict[str, tuple[str, str]] = {}
    pages = _pages(client, "search_recent_tweets", "next_token", given | _WHOLE_TEXT)
    for _, page in zip(range(math.ceil(latest / size)), pages, strict=False):
        included = {each["id"]: _user(each) for each in page.get("includes", {}).get("users", ())}
        for post in page.get("data", ()):
            if len(posts) < latest and (user := included.get(post["author_id"])):
                posts[post["id"]] = users.setdefault(user.id, user).name, _text(post)
        show("Searching", len(posts) / latest)
    return users, posts


def _say_cost(client: XClient, authors: int, linked: list[User], read: list[User]) -> None:
    unread = [user for user in linked if not client.has(FOLLOWING, **_following(user))]
    timelines = sum(not client.has(TIMELINE, **_timeline(user)) for user in read)
    if not (needed := sum(math.ceil(user.followees / FOLLOWS_A_PAGE) for user in unread) + timelines):
        return
    cost = (
        f"Ranking {authors:,} authors takes about {needed:,} more requests, for "
        f"{sum(user.followees for user in unread):,} follows and up to {timelines * POSTS_A_PAGE:,} posts."
    )
    if client.made + needed > client.budget:
        raise RefusalError(f"{cost} Allow that with --budget {client.made + needed}, or lower --latest. {RESUME}")
    client.say(cost)


def _pages(client: XClient, call: str, token_name: str, given: dict[str, Any]) -> Iterator[Reply]:
    """A protected or suspended account answers with errors and no data, which reads as an empty page."""
    yield (page := client.get(call, **given))
    seen = {None}
    while (token := page.get("meta", {}).get("next_token")) not in seen:
        seen.add(token)
        yield (page := client.get(call, **given, **{token_name: token}))


def _following(user: User) -> dict[str, Any]:
    return {"id": user.id, "max_results": FOLLOWS_A_PAGE}


def _timeline(user: User) -> dict[str, Any]:
    return {"id": user.id, "max_results": POSTS_A_PAGE} | _WHOLE_TEXT


def _text(post: Reply) -> str:
    return html.unescape(post.get("note_tweet", post)["text"])


def _user(found: Reply) -> User:
    counts = found["public_metrics"]
    return User(found["id"], found["username"], counts["followers_count"], counts["following_count"])
