"""The real engines, the catalogues, and the sound in a real browser."""

import io
import sys
import wave
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from routing.explaining import NOTE_KINDS
from routing.hazards import Place
from tests.browsing import screen, set_up
from tests.devices import program
from tests.drawing import moved
from tests.running import Receiver, daemon, eventually
from tests.test_posts import ANN
from wheelchair.errors import NotFoundError, NotReadyError
from wheelchair.posts.writing import post_body
from wheelchair.settings.languages import catalogue, languages
from wheelchair.speech.engines import spoken
from wheelchair.speech.speaker import Speaker
from wheelchair.store.bodies import BARRIER_GENRES
from wheelchair.sync.member import Member

JAPANESE_VOICE = Path(sys.prefix, "voice.htsvoice")


def samples(sound):
    with wave.open(io.BytesIO(sound)) as file:
        return np.frombuffer(file.readframes(file.getnframes()), np.int16) / 32768, file.getframerate()


def test_english_is_spoken_and_a_name_stays_text(tmp_path):
    program("espeak-ng")
    found, rate = samples(spoken(f"-w {tmp_path}/x; turn left onto $(touch {tmp_path}/y)", "espeak-ng", "en-gb"))
    assert len(found) > 2 * rate
    assert np.abs(found).max() > 0.2
    assert not list(tmp_path.iterdir())


def test_japanese_is_spoken_and_kanji_are_read():
    program("open_jtalk")
    if not JAPANESE_VOICE.exists():
        pytest.skip("there is no Japanese voice; `make test` fetches one")
    (kanji, rate), (kana, _) = (
        samples(spoken(text, "open-jtalk", str(JAPANESE_VOICE))) for text in ("左に曲がります", "ひだりにまがります")
    )
    assert len(kanji) == pytest.approx(len(kana), rel=0.1)
    assert len(kanji) > rate
    assert np.abs(kanji).max() > 0.2
    # The engine drops what lies past its 1,023rd byte. It passes over these marks in no time.
    late, _ = samples(spoken("右。" + "・" * 400 + "。左に曲がります", "open-jtalk", str(JAPANESE_VOICE)))
    assert np.count_nonzero(np.abs(late) > 0.02) > np.count_nonzero(np.abs(kanji) > 0.02)


def test_with_no_voice_the_text_is_still_shown_and_the_cure_is_named(tmp_path):
    speaker = Speaker(tmp_path, "ja", "metric", "/no/such.htsvoice")
    speaker.say("右", 0.0, interrupts=False)
    found = speaker.describe(1.0)
    assert (found["said"]["text"], found["said"]["audio"]) == ("右", None)
    with pytest.raises(NotReadyError, match="sudo apt install open-jtalk"):
        speaker.sound(found["said"]["id"], 1.0)


def test_nothing_stale_can_be_played(tmp_path):
    speaker = Speaker(tmp_path, "en", "metric", "")
    speaker.say("Turn left", 0.0, interrupts=False)
    first = speaker.describe(0.0)["said"]["id"]
    with pytest.raises(NotFoundError):
        speaker.sound(first, 5.0)
    speaker.say("Take care", 1.0, interrupts=True)
    with pytest.raises(NotFoundError):
        speaker.sound(first, 1.0)


def test_every_language_has_every_phrase():
    def names(words):
        return {(group, name) for group, found in words.items() if isinstance(found, dict) for name in found}

    english = catalogue("en")
    assert all(names(catalogue(code) | {"text": None}) == names(english) for code in languages())
    assert set(english["genre"]) == set(BARRIER_GENRES)
    unspoken = {kind for kind in NOTE_KINDS.values() if kind not in english["hazard"]}
    assert all(kind in ("lift", "unsurveyed") or kind.startswith("unknown_") for kind in unspoken)


def test_the_page_plays_mirrors_repeats_and_mutes_and_asks_still_there(navigator, block, data):
    # Reported some weeks ago, so not worth a detour.
    body = post_body("works", Place(block["w"]), navigator.world.clock.now_s() - 32 * 86_400)
    navigator.world.board.store.add([report := ANN.post(body)])
    receiver = Receiver(moved(block["w"], -10))
    with (
        receiver.plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", set_up(data)) as client,
        screen(client.base_url) as rider,
    ):

        def player(what):
            return rider.page.evaluate(f"import('/page/speech.js').then(({{ player }}) => player.{what})")

        eventually(lambda: rider.state("state.position?.here"))
        client.post("/api/ride", json={"to": block["B"]._asdict()})
        expect(rider.page.locator(".caption")).to_contain_text("metres, about")
        eventually(lambda: player("currentTime") > 0.2)
        first = player("src")
        rider.touch("Repeat")
        eventually(lambda: player("src") != first and not player("paused"))
        rider.touch("Mute")
        eventually(lambda: player("paused"))
        rider.touch("Repeat")
        assert client.get("/api/status").json()["speech"]["said"]["audio"] is None
        rider.touch("Sound")

        receiver.position = moved(block["w"], 12)
        rider.says("You passed: Road works. Still there?")
        rider.touch("Gone")
        eventually(lambda: client.get(f"/api/posts/{report.envelope.id}").json()["vote"] == "no")
        assert navigator.world.board.store.records_since(0, 10)[1][-1].body.private
        rider.touch("Undo")
        rider.says("Your vote is undone")
        assert client.get(f"/api/posts/{report.envelope.id}").json()["vote"] is None
    assert Member(data).standing().waiting == 0  # to take it back would also show where the rider has been
