"""Every English wording that a catalogue has to translate. `python -m tests.wordings ja` prints what one lacks."""

import ast
import json
import re
import sys
from pathlib import Path

from credibility.people.categories import CATEGORIES
from routing import wording
from routing.facts import Surface
from wheelchair.places.judging import WORDS
from wheelchair.posts.reasons import SEEN
from wheelchair.settings.languages import texts

ROOT = Path(__file__).parent.parent
TABLES = (
    *(wording.TURNS, wording.UNNAMED, wording.SIDEWALKS, wording.WARNINGS, wording.TROUBLES, wording.AVOIDED),
    *(wording.OBSTACLES, wording.HAZARDS, WORDS, SEEN),
)


def _sources(suffix):
    paths = (
        path for folder in ("routing", "credibility", "wheelchair") for path in (ROOT / folder).rglob(f"*.{suffix}")
    )
    return sorted(path for path in paths if not {"vendor", "node_modules"} & set(path.parts))


def _literals(node):
    if isinstance(node, ast.IfExp):
        return _literals(node.body) + _literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def wordings():
    found = [*wording.COMPASS, *CATEGORIES, *(each.name.lower() for each in Surface if 1 < each < Surface.IMPASSABLE)]
    for table in TABLES:
        found += [text for each in table.values() for text in (each if isinstance(each, tuple) else [each])]
    for path in _sources("js"):
        found += re.findall(r'\b[tw]\("([^"]+)"', path.read_text())
    for path in _sources("py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if (
                isinstance(node, ast.Call)
                and getattr(node.func, "id", "").lower() in ("phrase", "recalled")
                and node.args
            ):
                found += _literals(node.args[0])
    return list(dict.fromkeys(map(str, found)))


if __name__ == "__main__":
    for text in wordings():
        if text not in texts(sys.argv[1]):
            print(f'{json.dumps(text, ensure_ascii=False)} = ""')
