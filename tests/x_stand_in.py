"""A local stand-in for four endpoints of X's API v2, with their published paging, fields and errors."""

import json
import re
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

TOKEN = "stand-in-token"


class StandIn:
    def __init__(self, posts, follows, followers):
        """`posts` are (name, text), newest first; `follows` and `followers` are by name."""
        self.posts, self.follows, self.followers = posts, follows, followers
        self.names = sorted({name for name, _ in posts} | {*follows}.union(*follows.values()))
        self.ids = {name: str(100 + number) for number, name in enumerate(self.names)}
        self.requests, self.faults, self.protected = [], {}, set()  # a fault is a status, by the request's number

    def answer(self, path, query, authorization):
        self.requests.append((path, query))
        if status := 401 if authorization != f"Bearer {TOKEN}" else self.faults.get(len(self.requests)):
            return status, {"title": "Refused", "detail": authorization, "status": status}
        if path == "/2/tweets/search/recent":
            words = re.findall(r'"([^"]*)"', query["query"])
            status, page = _page(self._posts(lambda _, text: all(word in text for word in words)), query, 10, 100)
            if "data" in page and query.get("expansions") == "author_id":
                authors = {self.names[int(post["author_id"]) - 100] for post in page["data"]}
                page["includes"] = {"users": [self._user(name, query) for name in authors]}
            return status, page
        if match := re.fullmatch(r"/2/users/by/username/(\w+)", path):
            name = match[1].lower()
            return 200, {"data": self._user(name, query)} if name in self.ids else {"errors": [{"title": "Not Found"}]}
        user, part = re.fullmatch(r"/2/users/(\d+)/(following|tweets)", path).groups()
        if (name := self.names[int(user) - 100]) in self.protected:
            return 200, {"errors": [{"title": "Authorization Error"}]}
        if part == "tweets":
            return _page(self._posts(lambda author, _: author == name), query, 5, 100)
        return _page([self._user(each, query) for each in self.follows.get(name, ())], query, 1, 1000)

    def _posts(self, is_wanted):
        wanted = ((number, *post) for number, post in enumerate(self.posts) if is_wanted(*post))
        return [{"id": str(10**6 - number), "text": text, "author_id": self.ids[name]} for number, name, text in wanted]

    def _user(self, name, query):
        counts = {"followers_count": self.followers.get(name, 0), "following_count": len(self.follows.get(name, ()))}
        asked = {"public_metrics": counts} if "public_metrics" in query.get("user.fields", "") else {}
        return {"id": self.ids[name], "name": name.title(), "username": name} | asked

    @contextmanager
    def serving(self):
        answer = self.answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                url = urlsplit(self.path)
                status, body = answer(url.path, dict(parse_qsl(url.query)), self.headers["Authorization"])
                self.send_response(status)
                self.send_header("x-rate-limit-reset", str(int(time.time()) + 600))
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            def log_message(self, *_):
                pass

        with HTTPServer(("127.0.0.1", 0), Handler) as server:
            Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}"
            finally:
                server.shutdown()


def _page(items, query, fewest, most):
    if not fewest <= (size := int(query["max_results"])) <= most:
        return 400, {"title": "Invalid Request"}
    start = int(query.get("next_token") or query.get("pagination_token") or 0)
    data = items[start : start + size]
    meta = {"result_count": len(data)} | ({"next_token": str(start + size)} if start + size < len(items) else {})
    return 200, {"meta": meta} | ({"data": data} if data else {})
