"""Kills a writer at random moments, and checks the store after each. Run by test_power_cuts, in a process of its own.

Each writer is forked from this one, so that it starts at once. It names each write on a pipe once that is acknowledged.
"""

import os
import random
import signal
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from routing.hazards import Place
from routing.importer.sources import Sources
from tests.drawing import MANUAL, TOP_LEFT, moved
from tests.test_photos import photo
from wheelchair.exchange.generic import Choices
from wheelchair.exchange.reading import read_posts
from wheelchair.exchange.saving import save_posts
from wheelchair.maps.importing import import_map
from wheelchair.navigator import Navigator
from wheelchair.store.records import import_id, record_id
from wheelchair.store.spare import SPARE_FOLDER, is_sound, mend


def write_for_ever(data, map_file, acknowledge):
    navigator = Navigator(data)
    board = navigator.world.board
    acknowledge("ready", "")
    while True:
        place = Place(moved(TOP_LEFT, random.uniform(0, 9000), random.uniform(0, 9000)))
        acknowledge("post", (post := navigator.posts.add("steps", place)).id)
        navigator.posts.vote(post.id, "yes")
        acknowledge("vote", record_id(board.pen.rider.name, post.id))
        acknowledge("photo", navigator.posts.add_photo(post.id, photo()).id)
        (rows := data / "rows.csv").write_text(
            "lat,lon\n" + "".join(f"{random.uniform(47, 48)},11\n" for _ in range(5))
        )
        drafts = read_posts(rows, Choices.checked("toilet", "", "")).drafts
        save_posts(drafts, board.store, board.pen.rider, time.time())
        for draft in drafts:
            acknowledge("import", import_id(draft.source))
        navigator.keep_up()
        if random.random() < 0.2:
            import_map(Sources([map_file]), data, MANUAL)


def main(data, map_file, kills):
    import_map(Sources([map_file]), data, MANUAL)
    acknowledged, mid_write = [], 0
    for number in range(kills):
        reading, writing = os.pipe()
        if not (pid := os.fork()):
            random.seed(number)
            write_for_ever(data, map_file, lambda *words, to=writing: os.write(to, f"{' '.join(words)}\n".encode()))
        os.close(writing)
        with os.fdopen(reading) as said:
            assert said.readline() == "ready \n"
            time.sleep(random.Random(number).uniform(0, 0.08))
            os.kill(pid, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == -signal.SIGKILL
            acknowledged += (new := [line.split() for line in said])
        mid_write += (data / "store.sqlite-journal").exists()
        assert is_sound(data / SPARE_FOLDER / "store.sqlite")
        assert mend(data) is None
        with closing(Navigator(data)) as navigator:
            store = navigator.world.board.store
            for kind, id_ in acknowledged if number == kills - 1 else new:
                assert store.photo(id_, store.post_body(id_).photos[0]) if kind == "photo" else store.latest(id_)
            assert navigator.world.map
    print(mid_write, *Counter(kind for kind, _ in acknowledged))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))
