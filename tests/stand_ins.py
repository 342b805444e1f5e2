"""What stands in for NetworkManager, Nominatim, Overpass and Terrain Tiles."""

import gzip
import json
import os
import re
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, urlsplit

FLAT_TILE = gzip.compress(bytes(2 * 1201 * 1201), 1)
# The list is in the form that nmcli 1.42 prints.
NMCLI = r"""#!/bin/sh
case "$*" in
"--terse --escape no --fields ACTIVE,SIGNAL,SECURITY,SSID device wifi list")
    joined=$([ -e "$0.joined" ] && echo yes || echo no)
    printf 'no:40:WPA2:Day centre\nno:35::Cafe: <b>free</b>\nno:90:WPA2:\nno:70:WPA2 802.1X:eduroam\n'
    printf '%s:80:WPA1 WPA2:Day centre\n' $joined ;;
"--wait 45 --ask device wifi connect Day centre")
    read -r password && [ "$password" = "aB3" ] && touch "$0.joined" || exit 4 ;;
"radio wifi on" | "connection delete id Day centre") ;;
*) exit 2 ;;
esac
"""


def install_nmcli(folder, monkeypatch):
    (program := folder / "nmcli").write_text(NMCLI)
    program.chmod(0o700)
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if url.path == "/search":
            asked = parse_qs(url.query)
            # A box is four strings: south, north, west, east.
            boxes = {
                "High Street": ["47.4990", "47.4991", "11.5020", "11.5021"],
                "Bavaria": ["47.2", "50.6", "8.9", "13.9"],
            }
            found = [
                {"display_name": f"{name}, Germany", "boundingbox": boxes[name]} for name in asked["q"] if name in boxes
            ]
            self.answer(200 if asked["format"] == ["jsonv2"] else 400, json.dumps(found).encode())
        else:
            self.answer(200 if re.fullmatch(self.server.tiles, url.path) else 404, FLAT_TILE)

    def do_POST(self):
        (query,) = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["data"]
        self.server.queries.append((time.monotonic(), query))
        self.answer(self.server.statuses.pop(0) if self.server.statuses else 200, self.server.map.encode())

    def answer(self, status, body):
        self.server.paths.append(urlsplit(self.path).path)
        self.send_response(status if self.headers["User-Agent"].startswith("wheelchair-nav/") else 403)
        self.send_header("Retry-After", "1")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def map_services(map_file, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.map, server.statuses, server.paths, server.queries = map_file.read_text(), [], [], []
        server.tiles = r"/skadi/N47/N47E011\.hgt\.gz"
        for name, path in (("NOMINATIM", "search"), ("OVERPASS", "api/interpreter"), ("ELEVATION", "skadi")):
            monkeypatch.setenv(f"WHEELCHAIR_{name}_URL", f"http://127.0.0.1:{server.server_port}/{path}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
