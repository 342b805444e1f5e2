"""What time does to a report, and to the claims about it."""

from typing import NamedTuple

import numpy as np

from credibility.claims import Claims
from credibility.evidence import Floats, Ints, Mask

CLOCKS_DIFFER_S = 86_400.0


class Ageing(NamedTuple):
    now_s: float
    half_life_s: Floats  # for each genre; infinite for one that does not fade
    permanent: Floats  # the share of a genre's things that stay for good

    def lasting(self, genres: Ints, age_s: Floats) -> Floats:
        """The chance of lasting so long: works seldom end on the day after they were seen, and seldom take very long.

        Something of unknown age counts as one half-life old.
        """
        half_life_s, permanent = self.half_life_s[genres], self.permanent[genres]
        half_lives = np.where(np.isnan(age_s), np.isfinite(half_life_s), np.maximum(age_s, 0) / half_life_s)
        found: Floats = permanent + (1 - permanent) * np.exp2(-np.minimum(half_lives**2, 60))
        return found


class Timeline(NamedTuple):
    seen_s: Floats  # for each post: when someone last said that its thing is there; NaN if that is not known,
    lasting: Floats  # and the chance that it has lasted since
    heed: Floats  # for each claim: how much it still counts,
    is_gone: Mask  # and whether it says that the thing has gone, rather than that it never was


def timeline(claims: Claims, genres: Ints, vouched: Mask, ageing: Ageing | None) -> Timeline:
    # A date in the future would be the latest for ever, so it counts as unknown.
    time_s = np.where(claims.time_s > (ageing.now_s + CLOCKS_DIFFER_S if ageing else np.inf), np.nan, claims.time_s)

    def latest(said: Mask) -> Floats:
        found = np.full(len(genres), np.nan)
        np.fmax.at(found, claims.thing[said], time_s[said])
        return found

    seen_s = latest(claims.value > 0)
    if not ageing:
        return Timeline(
            seen_s[claims.thing_of], np.ones(len(genres)), np.ones(len(time_s)), np.zeros(len(time_s), bool)
        )
    is_outdated = (claims.value < 0) & (time_s < latest((claims.value > 0) & vouched)[claims.thing])
    heed = ageing.lasting(genres[claims.post], seen_s[claims.thing] - time_s)
    heed[is_outdated & np.isfinite(ageing.half_life_s[genres[claims.post]])] = 0  # it was gone, and is back
    lasting = ageing.lasting(genres, ageing.now_s - seen_s[claims.thing_of])
    return Timeline(seen_s[claims.thing_of], lasting, heed, (claims.value < 0) & vouched & ~is_outdated)
