"""How soon the page is usable and how soon a touch answers, with the CPU slowed four times, with 0 and 10,000 posts."""

import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from benchmarks.real_maps import map_file
from routing.geo import Position
from routing.hazards import Place
from routing.importer.sources import Sources
from tests.browsing import screen, set_up
from tests.drawing import MANUAL, moved
from tests.running import Receiver, daemon, eventually
from wheelchair.maps.importing import import_map
from wheelchair.posts.writing import post_body
from wheelchair.store.bodies import GENRES
from wheelchair.store.database import Store
from wheelchair.store.records import Author

HERE = Position(35.65995, 139.70305)
LOADS = 2
TOUCHES = (
    "Report",
    "Back",
    "Menu",
    "Settings",
    "Back",
    "Back",
    "Where to",
    "Back",
    "Toilet",
    "Back",
    "Zoom out",
    "Zoom in",
)
# A touch has answered once the screen has changed and the browser has drawn a frame of it.
STOPWATCH = """
    const drawn = (then) => requestAnimationFrame(() => setTimeout(() => then(performance.now())));
    Object.assign(window, { usable: 0, answers: [], pauses: [0] });
    new PerformanceObserver((tasks) => usable > 0 && pauses.push(...tasks.getEntries().map((each) => each.duration)))
        .observe({ type: "longtask" });
    let [lifted, title] = [null, ""];
    addEventListener("pointerup", (event) => (lifted = event.timeStamp), true);
    new MutationObserver(() => {
        if (!usable && document.querySelector(".report")) (usable = -1), drawn((ms) => (usable = ms));
        const [now, since] = [document.querySelector("h1 span")?.textContent, lifted];
        if (since !== null && now !== title) (lifted = null), drawn((ms) => answers.push([now, ms - since]));
        title = now;
    }).observe(document, { childList: true, subtree: true, characterData: true });
"""


def add_posts(data: Path, count: int) -> None:
    random, authors = np.random.default_rng(0), [Author(Ed25519PrivateKey.generate()) for _ in range(200)]
    places = (Place(moved(HERE, *random.uniform(-700, 700, 2).tolist())) for _ in range(count))
    with closing(Store(data)) as store:
        store.add(
            authors[number % 200].post(post_body(GENRES[number % len(GENRES)], place, time.time()))
            for number, place in enumerate(places)
        )


def slow_down(page) -> None:
    page.add_init_script(STOPWATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})


def measure(data: Path, posts: int) -> None:
    add_posts(data, posts)
    starts, answers = [], []
    with Receiver(HERE).plugged_in() as device, daemon("serve", "--port", 0, "--gps", device, "--data", data) as client:
        time.sleep(2 + posts / 250)  # the daemon first indexes and backs up the new posts
        for _ in range(LOADS):
            with screen(client.base_url, webgl=True, before=slow_down) as rider:
                eventually(lambda rider=rider: rider.page.evaluate("usable > 0"))
                rider.settle()
                starts.append(rider.page.evaluate("[usable, performance.now(), Math.max(...pauses)]"))
                for label in TOUCHES * 2:
                    rider.touch(label)
                    time.sleep(0.8)
                answers += rider.page.evaluate("answers")
    usable_ms, drawn_ms, pause_ms = np.median(starts, axis=0)
    sheets, routes = ([ms for title, ms in answers if (title == "Routes") == wanted] for wanted in (False, True))
    in_ms = pause_ms, *np.percentile(sheets, (50, 95)), np.median(routes)
    cells = f"{posts:,}", f"{usable_ms / 1000:.1f} s", f"{drawn_ms / 1000:.1f} s", *(f"{ms:.0f} ms" for ms in in_ms)
    print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    print(
        "| Posts | Usable | Map drawn | Longest pause until then | A touch | 95th percentile | Toilet, to its route |"
    )
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        import_map(Sources([map_file("shibuya")]), set_up(Path(folder)), MANUAL)
        for count in (0, 10_000):
            measure(Path(folder), count)
