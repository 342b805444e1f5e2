"""The state machine: course, state, what is sensed and the time give the next state, and perhaps something to say."""

from typing import NamedTuple

from routing.geo import Position
from routing.guidance.announcing import EARLY_S, NEAREST_M, Say, Voice, speak
from routing.guidance.asking import Asking, ask
from routing.guidance.course import Course
from routing.guidance.tracking import STILL_BELOW_MPS, Progress, Sensed, Tracking, advance
from routing.guidance.vehicles import Carriage, carry

LOST_AFTER_S = 15.0  # a shorter gap is not worth a word


class State(NamedTuple):
    progress: Progress
    voice: Voice = Voice()
    asking: Asking = Asking()
    carriage: Carriage = Carriage()
    is_lost: bool = False


def begin(news: str | None, position: Position, now_s: float, before: State | None = None) -> State:
    """The state at the start of a route. `before` is that on the route which it replaces."""
    voice = Voice(busy_until_s=before.voice.busy_until_s if before else 0.0, is_busy_with_turn=True)  # it interrupts
    voice = voice.with_news(news, now_s) if news else voice
    return (before or State(Progress(now_s, now_s)))._replace(progress=Progress(now_s, now_s, position), voice=voice)


def step(
    course: Course, state: State, sensed: Sensed | None, now_s: float, *, is_blocked: bool = False
) -> tuple[State, Say | None]:
    """`sensed` is None while there is no position. Off the route, the caller finds a new one and begins again."""
    if sensed and sensed.at_s > state.progress.at_s:
        state = _moved(course, state, sensed, now_s)
    is_riding = state.progress.tracking not in (Tracking.ARRIVED, Tracking.PAUSED)
    if not sensed and is_riding and not state.is_lost and now_s - state.progress.at_s >= LOST_AFTER_S:
        state = state._replace(is_lost=True, voice=state.voice.with_news("lost", now_s))
    is_placed = sensed and state.progress.tracking == Tracking.ON_ROUTE and not is_blocked
    speed_mps = _own_speed_mps(sensed, course) if sensed else 0.0
    voice, say = speak(course, state.voice, state.progress.along_m if is_placed else None, speed_mps, now_s)
    return state._replace(voice=voice), say


def what_now(course: Course, state: State) -> Say:
    """For Repeat: what holds at this moment, with its present distance."""
    along_m, tracking = state.progress.along_m, state.progress.tracking
    if state.asking.question:
        return Say("question", state.asking.question, interrupts=True)
    if state.is_lost or tracking != Tracking.ON_ROUTE:
        return Say(
            "lost" if state.is_lost else "astray" if tracking == Tracking.OFF_ROUTE else tracking.value, interrupts=True
        )
    if along_m < min(NEAREST_M, course.steps[0]["distance_m"] / 2):
        return Say("start", interrupts=True)
    ahead = [cue for cue in course.cues if cue.at_m >= along_m] or course.cues[-1:]
    cue = next((each for each in ahead if each.is_hazard and each.at_m - along_m <= EARLY_S * course.pace_mps), None)
    cue = cue or next((each for each in ahead if not each.is_hazard), ahead[-1])
    in_m = cue.at_m - along_m
    return Say("hazard" if cue.is_hazard else "turn", cue, in_m if in_m > NEAREST_M else None, interrupts=True)


def _moved(course: Course, state: State, sensed: Sensed, now_s: float) -> State:
    before, voice = state.progress, state.voice
    carriage = carry(state.carriage, sensed, sensed.at_s - before.at_s, course.pace_mps)
    if before.tracking == Tracking.ARRIVED:
        progress = before._replace(at_s=sensed.at_s)
    elif carriage.is_carried:
        progress = Progress(sensed.at_s, before.matched_s, None, before.along_m, Tracking.PAUSED)
    elif carriage.fast_s:
        progress = before._replace(at_s=sensed.at_s, tracking=Tracking.UNSURE)
    else:
        progress = advance(course.line, before, sensed, course.lead_in_m)

    if before.tracking == Tracking.PAUSED != progress.tracking:
        if progress.tracking == Tracking.ON_ROUTE:
            voice = voice.with_news("resumed", now_s)
        elif progress.tracking == Tracking.UNSURE:
            progress = progress._replace(tracking=Tracking.OFF_ROUTE)
    elif state.is_lost and progress.tracking == Tracking.ON_ROUTE:
        voice = voice.with_news("found", now_s)
    if progress.tracking != before.tracking and progress.tracking in (Tracking.ARRIVED, Tracking.PAUSED):
        voice = voice.with_news(progress.tracking.value, now_s)

    is_still = progress.tracking == Tracking.ARRIVED or not (carriage.is_carried or _own_speed_mps(sensed, course))
    asking = ask(course, state.asking, progress.along_m, is_still, now_s)
    if asking.question and asking.question is not state.asking.question:
        voice = voice.with_news("question", now_s, asking.question)
    return State(progress, voice, asking, carriage)


def _own_speed_mps(sensed: Sensed, course: Course) -> float:
    """0 at a stop. With no word of it, the rider is taken to be moving."""
    known = next((abs(each) for each in (sensed.wheels_mps, sensed.speed_mps) if each is not None), course.pace_mps)
    return known if known >= STILL_BELOW_MPS else 0.0
