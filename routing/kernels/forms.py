"""Writes the long parts of a route as JSON: its line, and its steps, which fill in the forms of `routing.steps`."""

import numpy as np

from routing.facts import Kind, Side
from routing.geo import Floats, Ints
from routing.kernels.jit import at, inlined, kernel
from routing.kernels.narration import CROSSED, KIND, LEVEL, NOTHING, SIDE, STREET, TURN, Turn

KINDS, SIDES = len(Kind), len(Side)
FORMS = (Turn.ARRIVE + 1) * KINDS * SIDES * 12
LONGEST_NUMBER = 11
_MINUS, _ZERO, _OPEN, _COMMA, _CLOSE, _POINT = b"-0[,]."
DECIMALS = 7
_POWERS = 10 ** np.arange(LONGEST_NUMBER)


@inlined
def form_of(step: Ints) -> int:
    """Steps that share this number differ only in their names and figures."""
    crossed = 0 if step[CROSSED] == NOTHING else 1 if step[CROSSED] else 2
    form: int = ((step[TURN] * KINDS + step[KIND]) * SIDES + step[SIDE]) * 3 + crossed
    return 4 * form + 2 * int(step[STREET] != 0) + int(step[LEVEL] != NOTHING)


@inlined
def _put_digits(written: Ints, size: int, number: int, count: int) -> int:
    rest = at(number)
    for place in range(size + count - 1, size - 1, -1):
        tens = at(rest // at(10))
        written[at(place)], rest = _ZERO + rest - 10 * tens, tens
    return size + count


@inlined
def _put_number(written: Ints, size: int, number: int) -> int:
    written[at(size)], count = _MINUS, 1
    while count < LONGEST_NUMBER - 1 and abs(number) >= _POWERS[count]:
        count += 1
    return _put_digits(written, size + (number < 0), abs(number), count)


@kernel
def write_line(line: Floats) -> Ints:
    """A fixed number of decimals takes a third of the time that the shortest exact form does."""
    written, size = np.empty(2 + len(line) * (14 + 2 * DECIMALS), np.uint8), 0
    for point in range(len(line)):
        written[size], size = _COMMA if point else _OPEN, size + 1
        for axis in range(2):
            whole, part = divmod(round(abs(line[point, axis]) * 10**DECIMALS), 10**DECIMALS)
            written[size], written[size + 1] = _COMMA if axis else _OPEN, _MINUS
            size = _put_number(written, size + 1 + (line[point, axis] < 0), whole)
            written[size] = _POINT
            size = _put_digits(written, size + 1, part, DECIMALS)
        written[size], size = _CLOSE, size + 1
    written[size] = _CLOSE
    return written[: size + 1]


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
    for number in range(len(steps)):
        step = steps[number]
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
    for number in range(len(steps)):
        step = steps[number]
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
