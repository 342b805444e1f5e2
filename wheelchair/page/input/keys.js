// A keyboard, a joystick, and switches, which send Space and Enter.

import { prefer } from "../actions/tailoring.js";
import { isFirstRun, state, update } from "../state.js";
import { aimAt, boxOf, controls, habits, isControl, isField } from "./controls.js";
import { isScanning, switchDown, wake } from "./scanning.js";

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 3;
const STICK_PUSHED = 0.6;
const STICK_LET_GO = 0.3; // a trembling stick holds its direction until then

/** @type {Map<string, {atMs: number, act: () => void}>} */
const held = new Map();
let last = { key: "", atMs: -Infinity };
let hasTyped = false;
let polling = 0;

/** Returns whether the key is ours. @type {(key: string, atMs: number) => boolean} */
function down(key, atMs) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const direction = DIRECTIONS[key];
  const chooses = key === "Enter" || (key === " " && (!isField(focused) || isScanning()));
  if (state.lock !== null) held.set(key, { atMs, act: () => update({ lock: null }) });
  else if (chooses && key === last.key && atMs - last.atMs < 1000 * habits().repeat_s) return true;
  else if (chooses) held.set(key, { atMs, act: isScanning() ? switchDown(key) : choice(focused) });
  else {
    last = { key, atMs };
    hasTyped = isField(focused) && (hasTyped || key.length === 1 || key === "Process");
    if (key === "Escape") /** @type {HTMLElement | null} */ (document.querySelector(".back"))?.click();
    else if (direction && !(hasTyped && direction[0])) move(focused, direction);
    else return false;
  }
  return true;
}

/** @type {(key: string, atMs: number) => void} */
function up(key, atMs) {
  const press = held.get(key);
  held.delete(key);
  if (!press) return;
  if (atMs - press.atMs < 1000 * habits().hold_s) return wake();
  last = { key, atMs };
  press.act();
}

/** @param {HTMLElement} focused */
function choice(focused) {
  if (isField(focused) && (hasTyped || state.keyboard)) return () => ((hasTyped = false), controls()[controls().indexOf(focused) + 1]?.focus());
  if (isControl(focused)) return aimAt(focused);
  // Someone with a keyboard moves first. Someone with one switch has no other way to say so.
  if (isFirstRun(state) && !state.step) return () => void prefer({ input: "one-switch", speak_labels: true });
  return () => controls()[0]?.focus();
}

/** @type {(focused: HTMLElement, direction: [number, number]) => void} */
function move(focused, [right, downwards]) {
  const from = isControl(focused) && boxOf(focused);
  if (!from) return controls()[0]?.focus();
  const ranked = controls().flatMap((element) => {
    const to = /** @type {DOMRect} */ (boxOf(element));
    const [gapX, gapY] = [Math.max(to.left - from.right, from.left - to.right), Math.max(to.top - from.bottom, from.top - to.bottom)];
    const [apartX, apartY] = [to.left + to.right - from.left - from.right, to.top + to.bottom - from.top - from.bottom];
    const [ahead, aside, offCentre] = right ? [gapX, gapY, apartY] : [gapY, gapX, apartX];
    const isThatWay = ahead >= 0 && apartX * right + apartY * downwards > 0;
    return isThatWay ? [{ element, cost: ahead + SIDEWAYS_COST * Math.max(0, aside) + Math.abs(offCentre) / 100 }] : [];
  });
  ranked.sort((one, other) => one.cost - other.cost)[0]?.element.focus({ focusVisible: true });
}

/** A joystick that shows up as a gamepad sends no events, so it is asked. @param {string[]} before */
function readSticks(before) {
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  const now = pads.flatMap(({ axes: [x, y], buttons }) => {
    const direction = Math.abs(x) > Math.abs(y) ? (x < 0 ? "ArrowLeft" : "ArrowRight") : y < 0 ? "ArrowUp" : "ArrowDown";
    const kept = Math.hypot(x, y) > STICK_LET_GO ? before.filter((key) => key in DIRECTIONS) : [];
    const pushed = kept.length || !(Math.hypot(x, y) > STICK_PUSHED) ? kept : [direction];
    const keys = { 0: "Enter", 1: isScanning() ? " " : "Escape", 12: "ArrowUp", 13: "ArrowDown", 14: "ArrowLeft", 15: "ArrowRight" };
    return [...pushed, ...Object.entries(keys).flatMap(([number, key]) => (buttons[Number(number)]?.pressed ? [key] : []))];
  });
  for (const key of now) if (!before.includes(key)) down(key, performance.now());
  for (const key of before) if (!now.includes(key)) up(key, performance.now());
  polling = pads.length && setTimeout(readSticks, 30, now);
}

export function heedKeys() {
  addEventListener("keydown", (event) => {
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    const isHeldChoice = event.repeat && (["Enter", "Escape"].includes(event.key) || held.has(event.key) || (event.key === " " && !isField(event.target)));
    if (isHeldChoice || down(event.key, event.timeStamp)) event.preventDefault();
  });
  addEventListener("keyup", (event) => up(event.key, event.timeStamp));
  addEventListener("gamepadconnected", () => polling || readSticks([]));
}
