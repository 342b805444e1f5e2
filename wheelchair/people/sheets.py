"""The paper's own test: subjects rate each method's top ten without knowing whose choice they are."""

import csv
import math
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from credibility.people.recommending import METHODS, Question, recommend
from routing.tables import Columns
from wheelchair.errors import RefusalError
from wheelchair.exchange.cells import csv_cell, from_csv_cell
from wheelchair.people.files import names_in, user_name
from wheelchair.people.named import NamedCrowd

KEY_FILE = "key.csv"
SHEETS = "sheet-*.csv"
QUESTIONS = {"A": "a_fits_the_keyword", "B": "b_shares_my_interests", "C": "c_would_follow", "D": "d_new_interests"}
POSTS_SHOWN = 3


def write_sheets(named: NamedCrowd, subjects_file: Path, folder: Path, question: Question, seed: int) -> int:
    """One for each subject, and a key for whoever runs the test. A person on several lists is rated once."""
    if (folder / KEY_FILE).exists() or any(folder.glob(SHEETS)):
        raise RefusalError(f"{folder} has sheets already, which may hold ratings. Name another folder.")
    table, lots = Columns(subjects_file, ("user", "keyword")), random.Random(seed)
    sheets: dict[str, list[list[object]]] = defaultdict(list)
    key: list[Sequence[object]] = []
    asked = list(zip(names_in(table, "user"), map(from_csv_cell, table.texts["keyword"]), strict=True))
    for subject, keyword in dict.fromkeys(asked):
        row = table.row(asked.index((subject, keyword)))
        if (asker := named.numbers.get(subject)) is None:
            raise row.error(f"{subject[:40]!r} has no post and no follow. Correct the name.")
        candidates, chosen = named.crowd.writings.candidates(keyword, asker), defaultdict(list)
        for method in METHODS:
            for each in recommend(named.crowd, candidates, asker, question._replace(method=method)):
                chosen[each.person].append(method)
        if not chosen:
            raise row.error(f"nobody new to {subject[:40]} has posted about {keyword[:40]!r}. Choose another keyword.")
        for person in lots.sample(sorted(chosen), len(chosen)):
            item, posts = sum(map(len, sheets.values())) + 1, " | ".join(named.latest_by(person, POSTS_SHOWN))
            sheets[subject].append([item, subject, keyword, named.names[person], posts, *[""] * len(QUESTIONS)])
            key += [(item, method) for method in chosen[person]]
    if not sheets:
        raise RefusalError(f"{subjects_file} names no subject. Add a row of user,keyword for each.")
    folder.mkdir(parents=True, exist_ok=True)
    for number, rows in enumerate(sheets.values(), 1):
        _write(
            folder / f"sheet-{number}.csv", ("item", "subject", "keyword", "user", "posts", *QUESTIONS.values()), rows
        )
    _write(folder / KEY_FILE, ("item", "method"), key)
    return len(sheets)


def table_1(folder: Path) -> dict[str, dict[str, Any]]:
    """Each method's mean answer to each question. A blank is left out."""
    if not (folder / KEY_FILE).is_file():
        raise RefusalError(f"{folder} has no {KEY_FILE}. Name the folder that --sheets wrote.")
    key, ratings = Columns(folder / KEY_FILE, ("item", "method")), {}
    items = names_in(key, "item")
    for path in sorted(folder.glob(SHEETS)):
        sheet = Columns(path, ("item", *QUESTIONS.values()))
        columns = [sheet.numbers(column) for column in QUESTIONS.values()]
        for index, (item, *answers) in enumerate(zip(sheet.texts["item"], *columns, strict=True)):
            if (item := user_name(item)) not in items or item in ratings:
                raise sheet.row(index).error("its item is not in the key, or is rated twice. Remove the row or copy.")
            if any(not math.isnan(answer) and answer not in range(1, 6) for answer in answers):
                raise sheet.row(index).error("a rating is not 1, 2, 3, 4 or 5. Correct it, or leave it blank.")
            ratings[item] = answers
    rated = defaultdict(list)
    for item, method in zip(items, key.texts["method"], strict=True):
        if item in ratings and not all(map(math.isnan, ratings[item])):
            rated[method].append(ratings[item])
    if not rated:
        raise RefusalError(f"No sheet in {folder} has a rating. Fill in its last four columns with 1 to 5.")
    return {
        method: dict(zip(QUESTIONS, map(_mean, zip(*rows, strict=True)), strict=True)) | {"rated": len(rows)}
        for method in METHODS
        if (rows := rated[method])
    }


def table_lines(table: dict[str, dict[str, Any]]) -> Iterator[str]:
    yield "Table 1. A: fits the keyword. B: shares my interests. C: I would follow. D: shows me new interests."
    yield f"{'method':<20}" + "".join(f"{name:>8}" for name in (*QUESTIONS, "rated"))
    for method, row in table.items():
        means = ("-" if row[letter] is None else f"{row[letter]:.3f}" for letter in QUESTIONS)
        yield f"{method:<20}" + "".join(f"{cell:>8}" for cell in (*means, row["rated"]))


def _mean(answers: Iterable[float]) -> float | None:
    given = [answer for answer in answers if not math.isnan(answer)]
    return fmean(given) if given else None


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # without the mark, Excel garbles Japanese
        csv.writer(file).writerows([header, *([csv_cell(cell) for cell in row] for row in rows)])
