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
LOADS = 3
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
    window.answers = [];
    let lifted = null;
    addEventListener("pointerup", (event) => (lifted = event.timeStamp), true);
    new MutationObserver(() => {
        if (!window.usable && document.querySelector(".report")) (window.usable = -1), drawn((ms) => (window.usable = ms));
        const [title, since] = [document.querySelector("h1 span")?.textContent, lifted];
        if (since !== null && title !== window.title) (lifted = null), drawn((ms) => answers.push(ms - since));
        window.title = title;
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


def measure(data: Path, title: str) -> None:
    usable_ms, whole_ms, answers_ms = [], [], []
    with Receiver(HERE).plugged_in() as device, daemon("serve", "--port", 0, "--gps", device, "--data", data) as client:
        time.sleep(40 * ("10,000" in title) + 2)  # the daemon first indexes and backs up the new posts
        for _ in range(LOADS):
            with screen(client.base_url, webgl=True, before=slow_down) as rider:
                page = rider.page
                usable_ms.append(page.wait_for_function("window.usable > 0 && window.usable").json_value())
                rider.settle()
                whole_ms.append(page.evaluate("performance.now()"))
                for label in TOUCHES * 2:
                    answered = page.evaluate("answers.length")
                    rider.touch(label)
                    time.sleep(0.6)
                    if "Zoom" not in label:
                        eventually(lambda page=page, answered=answered: page.evaluate("answers.length") > answered)
                answers_ms += page.evaluate("answers")
                print([round(each) for each in page.evaluate("answers")])
    median, slow, slowest = np.percentile(answers_ms, (50, 95, 100))
    print(
        f"| {title} | {np.median(usable_ms) / 1000:.1f} s | {np.median(whole_ms) / 1000:.1f} s | {median:.0f} ms | {slow:.0f} ms | {slowest:.0f} ms |"
    )


if __name__ == "__main__":
    print(
        "| Posts | Usable (target 2 s) | Map drawn | A touch (target 100 ms) | 95th percentile | Slowest |\n|---|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as folder:
        import_map(Sources([map_file("shibuya")]), set_up(Path(folder)), MANUAL)
        measure(Path(folder), "0")
        add_posts(Path(folder), 10_000)
        measure(Path(folder), "10,000")
