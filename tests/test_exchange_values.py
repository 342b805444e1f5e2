"""Hours, floors, dates and positions, as other people's files write them."""

from datetime import datetime

import pytest
from opening_hours import validate

from wheelchair.exchange.drafts import hours_of
from wheelchair.exchange.generic import Choices
from wheelchair.exchange.hours import osm_hours
from wheelchair.exchange.reading import read_posts
from wheelchair.exchange.values import level_of


def only_post(tmp_path, text):
    (tmp_path / "file.csv").write_text(text)
    (draft,) = read_posts(tmp_path / "file.csv", Choices()).drafts
    return draft.body


@pytest.mark.parametrize(
    ("words", "meaning"),
    [
        ("OPEN: Mon-Fri 9am-5pm", "Mo-Fr 09:00-17:00"),
        ("OPEN: Mon,Wed-Thu 12pm-12am, Sat 9:30am-1am", "Mo,We-Th 12:00-24:00, Sa 09:30-01:00"),
        ("OPEN: Apr-Sep 7am-6pm, Oct-Mar 6am-9pm", "Apr-Sep 07:00-18:00, Oct-Mar 06:00-21:00"),
        ("OPEN: Daylight hours", "sunrise-sunset"),
        ("Currently closed", "off"),
        ("Mo-Sa: 7-18 Uhr", "Mo-Sa 07:00-18:00"),
        ("Mai-Okt:\nDi-Fr: 6-18.30 Uhr\nSo: 9-12Uhr", "May-Oct Tu-Fr 06:00-18:30, May-Oct Su 09:00-12:00"),
        ("Mo-So: 0-24 Uhr", "24/7"),
        ("0:00-23:59", "24/7"),
        ("８時３０分～１７時", "08:30-17:00"),
        ("OPEN: Venue hours", ""),
        ("9-5", ""),
        ("9-11pm", ""),
        ("9:00-", ""),
        ("9am-5pm except holidays", ""),
        ("Mon-Fri 9am-5pm, Wed 9am-1pm", ""),
        ("May-Nov Sun 9am-1pm, Mon 4pm-7pm", ""),
    ],
)
def test_hours_are_translated_only_when_certain(words, meaning):
    assert osm_hours(words) == meaning
    assert not meaning or validate(meaning)


def test_a_remark_makes_hours_uncertain():
    assert hours_of("24 hours", "Shut in winter") == {"hours": "24 hours; Shut in winter", "opening_hours": ""}


@pytest.mark.parametrize(
    ("floor", "level"), [("1F", 0), ("２階", 1), ("B2F", -2), ("Ground floor", 0), ("1", None), ("M2F", None)]
)
def test_floors(floor, level):
    assert level_of(floor) == level


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-25T14:20:00Z",
        "2024-03-25T23:20:00.5+09:00",
        "2024/3/25 14:20",
        "25.03.2024 14:20",
        "3/25/24 2:20 PM",
        "25 March 2024 14:20",
        "1711376400",
        "1711376400000",
        "45376.6",
    ],
)
def test_a_time_is_kept_to_the_hour(tmp_path, text):
    hour_s = datetime.fromisoformat("2024-03-25T14:00Z").timestamp()
    assert only_post(tmp_path, f"lat,lon,time\n1,2,{text}\n").time_s == hour_s


@pytest.mark.parametrize(
    "text",
    [
        "Latitude (WGS84),Longitude (WGS84)\n35.5,-100.25",
        "X,Y\n-100.25,35.5",
        "x,y,lat,lng\n530000,180000,35.5,-100.25",
        "stop_lat,stop_lon\n35.5,-100.25",
        "lat;lon\n35°30'00\"N;100° 15' W",
        "lat,lon\n35.5 N,100.25 W",
        'name,geo_point_2d\na,"35.5, -100.25"',
        "name,WKT\na,POINT (-100.25 35.5)",
        '[{"lat": 35.5, "lon": -100.25, "measure": NaN}]',
        '{"type": "Feature", "geometry": {"type": "Point", "coordinates": [-100.25, 35.5, 12]}}',
    ],
)
def test_positions(tmp_path, text):
    body = only_post(tmp_path, text)
    assert (body.lat_e7, body.lon_e7) == (355_000_000, -1_002_500_000)
