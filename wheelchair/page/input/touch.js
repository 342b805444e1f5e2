// Touch and mouse, for a hand that shakes. What counts is where a touch lands, and it acts on release.

import { touchMap } from "../map/handle.js";
import { state, update } from "../state.js";
import { aimAt, boxOf, controlNear, gapTo, habits, markOnly, pixels } from "./controls.js";

const SLIDE_MM = 15; // sliding farther off a control calls the touch off
const MAP_SLIDE_MM = 8;
const SAME_PLACE_MM = 22; // two hits of one tremor land no farther apart
const PALM_MM = 25;

/** @type {Map<number, {at: Spot, atMs: number, box?: DOMRect, press?: () => void}>} */
const contacts = new Map();
let last = { x: 0, y: 0, atMs: -Infinity };
let isOurs = false; // the browser follows each touch with events of its own

/** @param {PointerEvent} event */
function land({ pointerId, clientX: x, clientY: y, timeStamp, width, height, button, target }) {
  const control = controlNear({ x, y });
  const isRepeat = timeStamp - last.atMs < 1000 * habits().repeat_s && Math.hypot(x - last.x, y - last.y) < pixels(SAME_PLACE_MM);
  const isStray = isRepeat || button !== 0 || Math.max(width, height) > pixels(PALM_MM);
  const isOnMap = !control && state.lock === null && target instanceof Element && Boolean(target.closest("#map"));
  isOurs = isStray || !isOnMap;
  if (state.lock && !control && !isRepeat) update({ lock: 0 }); // rain falls everywhere
  if (isStray || !(control || isOnMap)) return;
  contacts.set(pointerId, { at: { x, y }, atMs: timeStamp, ...(control && { box: boxOf(control), press: aimAt(control) }) });
  markOnly("pressed", control ? [control] : []);
}

/** @param {PointerEvent} event */
function lift({ type, pointerId, clientX: x, clientY: y, timeStamp }) {
  const contact = contacts.get(pointerId);
  contacts.delete(pointerId);
  markOnly("pressed", []);
  if (!contact || type !== "pointerup" || timeStamp - contact.atMs < 1000 * habits().hold_s) return;
  const { at, atMs, box, press } = contact;
  // Another finger has chosen while this one lay on the glass.
  if (atMs < last.atMs) return;
  if (press ? gapTo(box, { x, y }) > pixels(SLIDE_MM) : Math.hypot(x - at.x, y - at.y) > pixels(MAP_SLIDE_MM)) return;
  last = { ...at, atMs: timeStamp };
  if (press) press();
  else touchMap(at);
}

/** A screen reader's click comes with no touch, and goes through. @param {Event} event */
function swallow(event) {
  const isEcho = event.type === "click" ? event.isTrusted && /** @type {MouseEvent} */ (event).detail > 0 && event.timeStamp - liftedMs < 500 : isOurs;
  if (!isEcho) return;
  event.stopPropagation();
  if (event.cancelable) event.preventDefault();
}

let liftedMs = -Infinity;

export function filterTouches() {
  addEventListener("pointerdown", land, true);
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => ((liftedMs = event.timeStamp), lift(event)), true);
  }
  for (const type of ["touchstart", "mousedown", "click"]) addEventListener(type, swallow, { capture: true, passive: false });
  addEventListener("contextmenu", (event) => event.preventDefault());
}
