// What the rider can do to make the chair theirs: preferences, limits, the PIN, and taking turns.

import { ask, unsaved } from "../daemon.js";
import { state, update, watch } from "../state.js";
import { t } from "../text.js";
import { amend, attempt, back, closeSheets, complain, confirm, notify, open, show } from "./sheets.js";

const TRIAL_MS = 30000;

/** @type {Promise<unknown>} */
let saving = Promise.resolve();

/** It shows at once, and is saved in the order in which it was chosen. @param {Partial<Rider>} changes */
export function prefer(changes) {
  if (state.rider) update({ rider: { ...state.rider, ...changes } });
  unsaved.add(changes);
  saving = saving.then(() => ask("PATCH", "/rider", changes).catch(complain)).finally(() => unsaved.delete(changes));
  return saving;
}

/** A rider who cannot touch would be shut out by one wrong choice, so they confirm it in the new way. @type {(changes: Partial<Rider>) => void} */
export function tryOut(changes) {
  const before = state.rider;
  if (!before || before.input === "touch" || before.input === changes.input) return void prefer(changes);
  const trial = { ...changes };
  unsaved.add(trial);
  update({ rider: { ...before, ...trial } });
  confirm(t("Keep this way in?"), t("If you do nothing, the last one comes back in 30 seconds."), t("Yes"), () => (prefer(changes), unsaved.delete(trial), back()));
  const { turn } = state;
  const timer = setTimeout(back, TRIAL_MS);
  const stop = watch((now) => {
    if (now.turn === turn) return;
    clearTimeout(timer);
    stop();
    if (unsaved.delete(trial) && now.rider) update({ rider: { ...now.rider, ...Object.fromEntries(Object.entries(before).filter(([name]) => name in trial)) } });
  });
}

/** Shows only once the daemon has taken it. @type {(change: {profile?: string, limits?: Limits, pushed?: boolean}, pin?: string) => Promise<void>} */
export async function setLimits(change, pin) {
  await ask("PATCH", "/rider/limits", { ...change, pin });
  update({ rider: (await ask("GET", "/status")).rider });
}

/** @param {(pin: string) => unknown} action */
export function withPin(action) {
  const run = async (/** @type {string} */ pin) => action(pin);
  if (!state.rider?.has_pin) return run("").catch(complain);
  askPin(t("Give the PIN"), async (pin) => {
    await setLimits({}, pin);
    back();
    await run(pin);
  });
}

/** @type {(title: string, action: (pin: string) => Promise<unknown>) => void} */
const askPin = (title, action) => open({ name: "pin", title, digits: "", action });

export const givePin = attempt(async (/** @type {PinSheet} */ { digits, action }) => {
  amend("pin", { digits: "" });
  if (digits.length < 4) throw new Error(t("A PIN has 4 to 8 digits."));
  await action(digits);
});

/** @param {string} pin the present one */
export const choosePin = (pin) =>
  askPin(t("Choose a PIN"), async (first) =>
    show({
      name: "pin",
      title: t("Give the PIN again"),
      digits: "",
      async action(second) {
        back();
        if (second !== first) throw new Error(t("The two differ, so nothing has changed."));
        await setPin(first, pin);
      },
    }),
  );

export const setPin = attempt(async (/** @type {string} */ chosen, /** @type {string} */ pin) => {
  await ask("PUT", "/rider/pin", { new: chosen, pin });
  amend("limits", { pin: chosen });
  notify(chosen ? t("Your limits now need the PIN.") : t("The PIN is removed."));
});

/** @param {boolean} pushed */
export const setPushed = (pushed) =>
  withPin(async (pin) => {
    await setLimits({ pushed }, pin);
    closeSheets();
    notify(pushed ? t("For 12 hours, routes may take steeper slopes and higher kerbs.") : t("Routes keep to your own limits again."));
  });

/** @type {(hasPin: boolean, action: (pin: string) => Promise<unknown>) => () => unknown} */
const guarded = (hasPin, action) => () => (hasPin ? askPin(t("Give the PIN"), action) : action("").catch(complain));

/** Null is a new rider. @param {OtherRider | null} rider */
export function handOver(rider) {
  /** @param {string} pin */
  async function change(pin) {
    await ask("PUT", "/riders/present", { id: rider?.id ?? null, pin });
    show({ name: "waiting", title: t("Changing rider…") });
  }
  const title = t("Hand the chair over to {name}?", { name: rider ? nameOf(rider) : t("a new rider") });
  confirm(title, t("Any ride ends. Each rider keeps their own limits, places and posts."), t("Hand over"), guarded(Boolean((rider ?? state.rider)?.has_pin), change));
}

/** @param {OtherRider} rider */
export function eraseRider({ id, name, has_pin }) {
  /** @param {string} pin */
  async function eraseNow(pin) {
    await ask("POST", `/riders/${id}/erasure`, { pin });
    if (id === state.rider?.id) return show({ name: "waiting", title: t("Changing rider…") });
    closeSheets();
    notify(t("{name} is erased.", { name }));
  }
  const text = t("Their limits, places, key and all that they posted are erased for good.");
  confirm(t("Erase {name}?", { name }), text, t("Erase"), guarded(has_pin, eraseNow));
}

/** @param {{id: number, name: string}} rider */
export const nameOf = ({ id, name }) => name || t("Rider {n}", { n: id });
