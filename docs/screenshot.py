"""Redraws ride.png from the demo."""

from pathlib import Path

from tests.browsing import screen
from tests.running import daemon, eventually

with daemon("demo", "--no-browser", "--port", 0) as client, screen(client.base_url) as rider:
    rider.says("Turn")
    rider.touch("Zoom out")
    eventually(lambda: client.get("/api/status").json()["guidance"]["along_m"] > 215, 120)
    rider.page.screenshot(path=Path(__file__).with_name("ride.png"))
