"""Writes a route's steps as JSON, by filling in the blanks of forms. `routing.steps` makes the forms."""

import numpy as np

from routing.facts import Kind, Side
from routing.geo import Ints
from routing.kernels.jit import at, inlined, kernel
from routing.kernels.narration import CROSSED, KIND, LEVEL, NOTHING, SIDE, STREET, TURN, Turn

KINDS, SIDES = len(Kind), len(Side)
FORMS = (Turn.ARRIVE + 1) * KINDS * SIDES * 12
LONGEST_NUMBER = 11
_MINUS, _ZERO, _OPEN, _COMMA, _CLOSE = b"-0[,]"


@inlined
def form_of(step: Ints) -> int:
    """Steps that share this number differ only in their names and figures."""
    crossed = 0 if step[CROSSED] == NOTHING else 1 if step[CROSSED] else 2
    form: int = ((step[TURN] * KINDS + step[KIND]) * SIDES + step[SIDE]) * 3 + crossed
    return 4 * form + 2 * int(step[STREET] != 0) + int(step[LEVEL] != NOTHING)


@inlined
def _put_number(written: Ints, size: int, number: int) -> int:
    if number < 0:
        written[size], size, number = _MINUS, size + 1, -number
    end, rest = size + 1, number
    while rest > 9:
        end, rest = end + 1, rest // 10
    for place in range(end - 1, size - 1, -1):
        written[at(place)], number = _ZERO + number % 10, number // 10
    return end


@inlined
def _put_piece(written: Ints, size: int, pieces: Ints, first: int, end: int) -> int:
    for number in range(end - first):
        written[np.uint64(size + number)] = pieces[np.uint64(first + number)]
    return size + end - first


@kernel
def fill_forms(steps: Ints, form_rows: Ints, parts: Ints, pieces: Ints, first_name: Ints, names: Ints) -> Ints:
    """Empty if a form is missing.

    Each form has a run of `parts`: the start and end of a piece of its text, and the column that follows it, or -1.
    """
    most = 1
    for step in steps:
        row = form_rows[form_of(step)]
        if row < 0:
            return np.empty(0, np.uint8)
        while True:
            column = parts[row, 2]
            most += parts[row, 1] - parts[row, 0] + LONGEST_NUMBER
            if column < 0:
                break
            if column in (STREET, CROSSED):
                most += first_name[step[column] + 1] - first_name[step[column]]
            row += 1
    written, size = np.empty(most, np.uint8), 0
    for step in steps:
        written[size], size, row = _COMMA if size else _OPEN, size + 1, form_rows[form_of(step)]
        while True:
            size, column = _put_piece(written, size, pieces, parts[row, 0], parts[row, 1]), parts[row, 2]
            if column < 0:
                break
            if column in (STREET, CROSSED):
                size = _put_piece(written, size, names, first_name[step[column]], first_name[step[column] + 1])
            else:
                size = _put_number(written, size, int(step[column]))
            row += 1
    written[size] = _CLOSE
    return written[: size + 1]
