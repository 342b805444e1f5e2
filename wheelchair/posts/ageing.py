"""How long things of each genre last. These are judgements: no public data follows reports until they are gone."""

import math

import numpy as np

from credibility.ageing import Ageing
from wheelchair.store.bodies import GENRES

DAY_S = 86_400.0
HALF_LIFE_DAYS = {"lift-out": 4.0, "works": 21.0, "obstacle": 14.0}  # the other genres do not fade
PERMANENT = {"obstacle": 0.5}  # it may be a parked van, or a pole
CLEARED_BELOW = 0.1  # a post that is less likely than this is no hazard, and leaves the map

_HALF_LIFE_S = np.array([HALF_LIFE_DAYS.get(genre, math.inf) * DAY_S for genre in GENRES])
_PERMANENT = np.array([PERMANENT.get(genre, 0.0) for genre in GENRES])


def ageing_at(now_s: float) -> Ageing:
    return Ageing(now_s, _HALF_LIFE_S, _PERMANENT)
