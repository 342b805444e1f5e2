"""Schemathesis sends both APIs what their schemas allow, and what they do not. EXAMPLES=300 searches for longer."""

import os
import shutil

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.running import Receiver, daemon
from tests.stand_ins import install_nmcli

EXAMPLES = int(os.environ.get("EXAMPLES", "4"))
ENDLESS = "GET /api/events"
LAST = ("/api/riders", "/api/rider", "/api/map")  # these change the rider, lock the limits or replace the map


def brought_home(value, real):
    """Made-up ids and places would nearly all be refused at the door."""
    if isinstance(value, dict):
        return {name: real[name] if name in real else brought_home(each, real) for name, each in value.items()}
    return [brought_home(each, real) for each in value] if isinstance(value, list) else value


def fuzz(client, operation, real):
    cases = st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))

    @settings(max_examples=EXAMPLES, phases=[Phase.generate])
    @given(cases, st.booleans())
    def answers(case, is_at_home):
        if is_at_home:
            case.path_parameters, case.query, case.body = (
                brought_home(each, real) for each in (case.path_parameters, case.query, case.body)
            )
        response = case.call(base_url=str(client.base_url), timeout=20)
        assert response.status_code < 500, (case.as_curl_command(), response.text)

    answers()


def fuzz_all(client, place, post_id):
    real = {"lat": place.lat, "lon": place.lon, "id": post_id, "near": f"{place.lat},{place.lon}", "profile": "manual"}
    real |= {"bbox": "10,47,12,49", "language": "ja"}
    operations = [
        each.ok() for each in schemathesis.openapi.from_dict(client.get("/openapi.json").json()).get_all_operations()
    ]
    for operation in sorted(operations, key=lambda each: (each.path.startswith(LAST), each.method.upper() == "DELETE")):
        if operation.label != ENDLESS:
            fuzz(client, operation, real)
    assert client.get("/api/status").is_success
    return len(operations)


@pytest.mark.usefixtures("services")
def test_no_request_breaks_the_chair(block, data, monkeypatch):
    install_nmcli(data, monkeypatch)
    with (
        Receiver(block["A"]).plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", data, may_log=True) as client,
    ):
        post = client.post("/api/posts", json={"genre": "toilet", **block["w"]._asdict()}).json()
        assert fuzz_all(client, block["B"], post["id"]) > 40


def test_no_request_breaks_the_hub(block, data, tmp_path):
    shutil.copytree(data / "maps", tmp_path / "hub" / "maps")
    with daemon("hub", "serve", "--port", 0, "--data", tmp_path / "hub", may_log=True) as client:
        assert fuzz_all(client, block["B"], 64 * "a") > 15
