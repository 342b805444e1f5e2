"""The manual names every command, option and route, and its links lead somewhere."""

import re
from importlib import import_module
from pathlib import Path

import typer

from routing.rider import Limits
from wheelchair.cli import app
from wheelchair.http.app import create_app
from wheelchair.settings.options import Settings

ROOT = Path(__file__).parent.parent


def commands(group, words="wheelchair"):
    for name, command in group.commands.items():
        yield from (
            commands(command, f"{words} {name}") if hasattr(command, "commands") else [(f"{words} {name}", command)]
        )


def test_every_command_and_option_is_documented():
    manual = (ROOT / "docs/using.md").read_text()
    for words, command in commands(typer.main.get_command(app)):
        (row,) = (line for line in manual.splitlines() if line.startswith(f"| `{words}"))
        for parameter in command.params:
            names = [name for name in parameter.opts + parameter.secondary_opts if name.startswith("--")]
            assert not names or names == ["--data"] or any(name in row for name in names), (words, names)


def test_every_route_is_documented(navigator):
    documented = set(re.findall(r"^\| `([A-Z]+ /\S+)`", (ROOT / "docs/http.md").read_text(), re.MULTILINE))
    paths = create_app(navigator).openapi()["paths"]
    assert documented == {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)


def test_each_stated_limit_is_the_codes():
    rows = re.findall(
        r"\| (?:row )?([\d,]+) ?(\w*)[^|]*\| `([\w.]+)\.(\w+)` \|", text := (ROOT / "docs/limits.md").read_text()
    )
    assert len(rows) == text.count("` |")
    for number, unit, module, name in rows:
        assert getattr(import_module(module), name) == int(number.replace(",", "")) << {"kB": 10, "MB": 20}.get(
            unit, 0
        ), name


def test_every_setting_and_limit_of_a_rider_is_explained_where_it_is_set():
    for model, file in ((Settings, "settings.toml"), (Limits, "profiles/manual.toml")):
        assert set(re.findall(r"^(?:# )?(\w+) = ", (ROOT / "config" / file).read_text(), re.MULTILINE)) == set(
            model.model_fields
        )
