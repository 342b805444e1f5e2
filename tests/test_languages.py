"""The catalogues are whole, and answers come in the language and units that were asked for."""

import re
from contextlib import closing
from datetime import UTC, datetime

import pytest

from routing.hazards import Place
from tests.test_following import Client
from tests.touring import FAR, START
from tests.wordings import wordings
from wheelchair.clock import is_dark
from wheelchair.navigator import Navigator
from wheelchair.settings.languages import catalogue, languages, texts
from wheelchair.store.bodies import Details

NAMES = r"\w+ (Way|Street|Road|Quay|Lane|Rise|View|Footbridge|Station|Hall|Café)|Library|Hilltop|Pharmacy|Wh"
TEXT_FIELDS = {"text", "each", "instruction", "differs", "reasons", "unknown", "label", "words", "detail"}


def slots(text):
    return set(re.findall(r"\{(\w+)", text))


@pytest.mark.parametrize("language", languages()[1:])
def test_a_catalogue_has_every_wording_and_no_other(language):
    english = wordings()
    assert [each for each in english if each not in texts(language)] == []
    assert set(catalogue(language)["text"]) - set(english) == set()
    assert [key for key, text in catalogue(language)["text"].items() if slots(key) != slots(text)] == ["{unlisted}"]


def texts_in(answer, name=None):
    if isinstance(answer, dict):
        return [text for key, each in answer.items() for text in texts_in(each, key)]
    if isinstance(answer, list):
        return [text for each in answer for text in texts_in(each, name)]
    return [answer] if isinstance(answer, str) and name in TEXT_FIELDS else []


def test_answers_are_in_japanese_or_in_feet_throughout(district):
    with closing(Navigator(district)) as navigator:
        client, near = Client(navigator), f"{START.lat},{START.lon}"
        navigator.posts.add("works", Place(FAR), Details(comment="{n} left"))
        trip = {"from": START._asdict(), "to": FAR._asdict()}
        stuck = {"max_kerb_up_cm": 0, "roads_without_sidewalk": "never"}

        def said(**wording):
            routes = [
                trip | {"profile": "powered", "battery_pct": 21},
                trip | {"limits": stuck},
                trip | {"via": [START._asdict()]},
            ]
            answers = [client._ask("POST", "/api/routes", json=each, params=wording) for each in routes]
            answers += [
                client.get(path, params=wording | {"near": near})
                for path in ("/api/places", "/api/posts", "/api/posts/0")
            ]
            answers += [client.get("/api/people", params=wording | {"q": "toilet"})]
            return texts_in([each.json() for each in answers])

        english, japanese, in_feet = said(), said(language="ja"), said(units="us")
        assert len(english) == len(japanese) > 80
        assert [text for text in japanese if re.search("[A-Za-z]{3}", re.sub(NAMES, "", text))] == []
        assert {"A kerb of about 3 cm", "A kerb of about 1.2 in"} & {*english, *in_feet} == {
            "A kerb of about 3 cm",
            "A kerb of about 1.2 in",
        }
        assert [text for text in in_feet if re.search(r"\d c?m\b", text)] == []
        assert client.get("/api/status", params={"language": "xx"}).status_code == 422


@pytest.mark.parametrize(
    ("lon", "lat", "utc", "expected"),
    [
        (139.7, 35.7, "2027-01-02T07:15", False),  # the sun sets in Tokyo at 07:39
        (139.7, 35.7, "2027-01-02T08:05", True),
        (-122.3, 47.6, "2027-06-21T03:45", False),  # and in Seattle at 04:11
        (-122.3, 47.6, "2027-06-21T04:40", True),
        (15.6, 78.2, "2027-12-21T11:00", True),
    ],
)
def test_the_night_theme_follows_the_sun(lon, lat, utc, expected):
    assert is_dark(lon, lat, datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()) == expected
