// Choosing by resting a pointer on a control, for a head mouse, an eye tracker or a joystick that moves the pointer.

import { screenOf, state, watch } from "../state.js";
import { aimAt, boxOf, controlNear, gapTo, habits, markOnly, pixels } from "./controls.js";

const WOBBLE_MM = 2.5;

/** @type {DOMRect | undefined} of the control that the pointer is on, until it leaves */
let box;
let timer = 0;

function stop() {
  clearTimeout(timer);
  markOnly("dwelt", []);
}

/** @param {PointerEvent} event */
function follow({ clientX: x, clientY: y, pointerType }) {
  // A control that has been chosen, or whatever has taken its place, is not chosen again until the pointer has left.
  if (habits().input !== "dwell" || pointerType === "touch" || gapTo(box, { x, y }) <= pixels(WOBBLE_MM)) return;
  stop();
  const control = controlNear({ x, y });
  box = control && gapTo(boxOf(control), { x, y }) <= pixels(WOBBLE_MM) ? boxOf(control) : undefined;
  if (!control || !box || (state.isDwellPaused && !control.matches(".pause"))) return;
  const press = aimAt(control);
  markOnly("dwelt", [control]);
  timer = setTimeout(() => (stop(), press()), 1000 * habits().dwell_s);
}

export function dwell() {
  addEventListener("pointermove", follow);
  addEventListener("pointerdown", stop);
  document.documentElement.addEventListener("pointerleave", () => (stop(), (box = undefined)));
  watch((now, before) => screenOf(now) !== screenOf(before) && stop());
}
