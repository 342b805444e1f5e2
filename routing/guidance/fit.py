"""Whether the way that the chair has been moving fits the route.

A receiver's position drifts and jumps by tens of metres, while its course and speed stay good. So this keeps a belief
over where on the route the chair would have to be, moves it on by each metre ridden, and adds up the evidence that no
such place fits. Positions weigh little, since their errors last.
"""

import math
from typing import NamedTuple

import numpy as np

from routing.geo import Floats, Line, Position, metres_per_degree

WINDOW_M = 50  # on each side of the matched place, in cells of a metre
BLUR = 0.06  # the variance, in square metres, that each metre ridden adds
AFRESH = 1e-8  # of the belief, for each metre, is put back where the fix is: the speed may be wrong
COURSE_ERROR_DEG, WILD_COURSES = 17.0, 0.25
DRIFT_M = 6.5  # that a receiver does not own up to
POSITION_WEIGHT = 0.22  # for each metre ridden
EVEN_ODDS_AT = 0.25  # the nearness, at 1.4 times the error, that is as likely on the route as off it
FORGIVEN = 0.25  # of the doubt, at most, for each metre that fits
MOST_DOUBT = 16.0

_CELLS = np.arange(-WINDOW_M, WINDOW_M + 1.0)


class Fit(NamedTuple):
    centre_m: float
    belief: Floats
    doubt: float = 0.0  # log-odds, against the route, since it last fitted well

    @property
    def along_m(self) -> float:
        return self.centre_m + float(_CELLS[self.belief.argmax()])


def fitted(
    line: Line, fit: Fit | None, along_m: float, position: Position, ridden_m: float, heading_deg: float, weight: float
) -> Fit:
    at_m = along_m + _CELLS
    points = (line.sample(np.arange(at_m[0] - 2, at_m[-1] + 2.5)) - position[1::-1]) * metres_per_degree(position.lat)
    near = (1 + ((points[2:-2] ** 2).sum(axis=1) / (DRIFT_M + position.accuracy_m) ** 2) / 2) ** -2
    afresh = near / near.sum()
    if fit is None:
        return Fit(along_m, afresh)

    spread = np.exp(-(np.arange(-4, 5) ** 2) / (2 * (BLUR * ridden_m + 0.05)))
    belief = np.interp(at_m - ridden_m, fit.centre_m + _CELLS, np.convolve(fit.belief, spread, "same"), 0, 0)
    belief = belief / max(belief.sum(), 1e-12) + AFRESH * ridden_m * afresh
    belief /= belief.sum()

    # The route's direction is taken over a few metres, since a rider cuts across its small kinks.
    east_m, north_m = (points[4:] - points[:-4]).T
    cosine = np.cos(np.arctan2(east_m, north_m) - math.radians(heading_deg))
    sharpness = math.radians(COURSE_ERROR_DEG) ** -2
    against_chance = WILD_COURSES + (1 - WILD_COURSES) * math.sqrt(2 * math.pi * sharpness) * np.exp(
        sharpness * (cosine - 1)
    )
    belief *= (against_chance**weight * (near / EVEN_ODDS_AT) ** POSITION_WEIGHT) ** ridden_m
    total = float(belief.sum())
    return Fit(
        along_m, belief / total, min(max(0.0, fit.doubt - min(math.log(total), FORGIVEN * ridden_m)), MOST_DOUBT)
    )
