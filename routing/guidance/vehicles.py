"""Whether the chair is being carried, in a train or a van. A stop at a station or a light does not end that."""

from typing import NamedTuple

from routing.guidance.tracking import LONGEST_STEP_S, STILL_BELOW_MPS, Sensed

FAST_MPS = 4.5  # 16 km/h; or half as fast again as this rider, if that is more
CARRIED_MPS = 2.0  # with the wheels at rest
FAST_FOR_S = 5.0
OUT_AFTER_WHEELS_M = 10.0
# With no word from the wheels, a van that creeps in traffic must not be taken for a chair.
OUT_AFTER_S, OUT_AFTER_M = 60.0, 30.0


class Carriage(NamedTuple):
    is_carried: bool = False
    fast_s: float = 0.0
    slow_s: float = 0.0  # since it was last fast,
    slow_m: float = 0.0  # and how far it has gone in that time


def carry(carriage: Carriage, sensed: Sensed, step_s: float, pace_mps: float) -> Carriage:
    step_s, speed_mps, wheels_mps = min(step_s, LONGEST_STEP_S), sensed.speed_mps or 0.0, sensed.wheels_mps
    if wheels_mps is None:
        is_fast = speed_mps > max(FAST_MPS, 1.5 * pace_mps)
    else:
        is_fast = speed_mps > abs(wheels_mps) + CARRIED_MPS
    if is_fast:
        return Carriage(carriage.is_carried or carriage.fast_s + step_s >= FAST_FOR_S, carriage.fast_s + step_s)
    own_mps = speed_mps if wheels_mps is None else abs(wheels_mps)
    slow_s, slow_m = carriage.slow_s + step_s, carriage.slow_m + own_mps * step_s * (own_mps >= STILL_BELOW_MPS)
    is_out = slow_s >= OUT_AFTER_S and slow_m >= OUT_AFTER_M if wheels_mps is None else slow_m >= OUT_AFTER_WHEELS_M
    return Carriage(True, 0.0, slow_s, slow_m) if carriage.is_carried and not is_out else Carriage()
