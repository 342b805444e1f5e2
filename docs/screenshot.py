"""Redraws the pictures in screens/. With a folder, it draws every screen there, in each language and theme."""

import sys
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from tests.stand_ins import install_nmcli
from tests.touring import touring, write_town
from wheelchair.settings.languages import languages

SHOWN = {
    ("en", "day"): ("first-kerb", "home", "choosing", "riding", "report", "post", "key", "help"),
    ("ja", "night"): ("riding", "keyboard"),
}


def draw(language: str, theme: str, folder: Path, names: tuple[str, ...] | None) -> None:
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        write_town(data := Path(scratch))
        install_nmcli(data, patch)
        with touring(data, language, theme, webgl=True) as (rider, screens):
            for name in (each for each in screens if names is None or each in names):
                rider.page.wait_for_timeout(500)
                if rider.page.locator(".window").count():
                    rider.settle()
                rider.page.screenshot(path=(path := folder / f"{name}-{language}-{theme}.png"))
                Image.open(path).quantize(255).save(path, optimize=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        for look in ((language, theme) for language in languages() for theme in ("day", "night")):
            draw(*look, Path(sys.argv[1]), None)
    else:
        for look, names in SHOWN.items():
            draw(*look, Path(__file__).with_name("screens"), names)
