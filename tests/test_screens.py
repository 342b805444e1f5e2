"""Every screen, in each language, theme and size: what axe finds, contrast, sizes, and text that is cut off."""

import re
from pathlib import Path

import pytest

from tests.stand_ins import install_nmcli
from tests.touring import touring
from wheelchair.http.app import PAGE
from wheelchair.settings.languages import languages

SIZES = [(800, 480), (1280, 720), (480, 800), (720, 1280)]
USUAL = {"theme": "day", "text_pct": 100, "control_mm": 20, "side": "right"}


def looks(size):
    """Each with axe's rules for it, which take fifty times as long as our own measuring. Night changes only colour."""
    large = (
        {"text_pct": 200},
        {"text_pct": 150, "side": "left"},
        {"control_mm": 30},
        {"control_mm": 30, "text_pct": 200},
    )
    by_theme = {"day": {}, "night": {"runOnly": ["cat.color"]}}
    usual = [(USUAL | {"theme": theme}, size != SIZES[-1] and rules) for theme, rules in by_theme.items()]
    return usual + [(USUAL | each, False) for each in large]


@pytest.mark.parametrize("language", languages())
def test_every_screen_can_be_read_and_touched(language, district, monkeypatch):
    if not (axe := PAGE / "node_modules/axe-core/axe.min.js").exists():
        pytest.skip("axe is not installed: run make test")
    install_nmcli(district, monkeypatch)
    with touring(district, language) as (rider, screens):
        page, sheets = rider.page, set()
        page.evaluate("window.kept = {}")
        for name in screens:
            sheets.add(rider.state(f"(window.kept['{name}'] = state).sheet?.name"))
        every_sheet = re.search(r"type Sheet =.*?;\n\n", (PAGE / "types.d.ts").read_text(), re.DOTALL)[0]
        named = {name for names in re.findall(r"\{ name: ([^;}]+)", every_sheet) for name in re.findall(r"\w+", names)}
        assert named - sheets == {"wifi"}  # it is also a step of the first run

        page.evaluate(
            f"{axe.read_text()}; {Path(__file__).with_name('audit.js').read_text()}; window.auditAll = auditAll; 0"
        )
        faults = {}
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            for fault, where in page.evaluate("(looks) => auditAll(looks)", looks((width, height))).items():
                faults[f"{width}x{height} {fault}"] = where
        assert not faults, "\n".join(f"{fault}: {where[:3]} ({len(where)})" for fault, where in faults.items())
