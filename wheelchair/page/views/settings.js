// The settings, and how one question is shown.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { amend, attempt, back, notify, open } from "../actions/sheets.js";
import { choosePin, givePin, prefer, setLimits, setPin, withPin } from "../actions/tailoring.js";
import { state, update } from "../state.js";
import { dotted, t } from "../text.js";
import { button, checkbox, field, paragraph, row, rows, stepper, symbol, tiles } from "./parts.js";
import { QUESTIONS } from "./questions.js";

const LIMITS = ["chair", "kerb", "uphill", "downhill", "width", "surface", "roads", "lifts", "rails", "speed"];
const LONGEST_PIN = 8;

/** @type {(key: string, state: State) => Question} */
export const questionOf = (key, { rider, setup }) => QUESTIONS[key](/** @type {Rider} */ (rider), /** @type {Setup} */ (setup));

const choose = attempt(async (/** @type {Question} */ question, /** @type {unknown} */ value, /** @type {string} */ pin, /** @type {() => void} */ then) => {
  const { turn, rider, sheet } = state;
  await question.choose(value, pin);
  if (state.turn !== turn) return;
  then();
  // Another kind of chair drops all of the rider's own limits.
  if (sheet && rider && rider.profile !== state.rider?.profile) notify(t("Saved."), attempt(() => setLimits({ profile: rider.profile, limits: rider.limits }, pin)));
});

/** `then` follows a choice among options. @type {(question: Question, pin: string, then: () => void) => Parts} */
export function asking(question, pin, then) {
  const { title, about, value: now } = question;
  if ("range" in question) {
    const [least, most, step] = question.range;
    const stepped = (/** @type {number} */ steps) => Math.min(most, Math.max(least, Number((Number(now) + steps * step).toFixed(1))));
    return { title, content: stepper(question.shown(Number(now)), (steps) => choose(question, stepped(steps), pin, () => {})) };
  }
  const option = (/** @type {Option} */ { value, label, more, picture }) =>
    html`<div class="option" role="button" tabindex="0" aria-pressed=${value === now} @click=${() => choose(question, value, pin, then)}>
      ${typeof picture === "string" ? symbol(picture) : picture}<span><b>${label}</b>${more && html`<small>${more}</small>`}</span>
    </div>`;
  return { title, content: html`${paragraph(about)}<div class="options" data-count=${question.options.length}>${question.options.map(option)}</div>` };
}

/** Each with its present answer. @type {(keys: string[], state: State, pin?: string) => unknown[]} */
const summaries = (keys, state, pin = "") =>
  keys.map((key) => {
    const question = questionOf(key, state);
    const chosen = "range" in question ? { label: question.shown(Number(question.value)) } : question.options.find(({ value }) => value === question.value);
    return row(question.symbol, question.name, dotted(chosen?.label, key !== "input" && /** @type {Option} */ (chosen)?.more), () => open({ name: "question", key, pin }));
  });

/** @type {SheetViews} */
export const settingsSheets = {
  settings: () => ({
    title: t("Settings"),
    content: tiles(
      button(t("My limits"), "chair", () => withPin((pin) => open({ name: "limits", pin }))),
      button(t("Controls"), "touch", () => open({ name: "controls" })),
      button(t("Screen"), "text", () => open({ name: "looks" })),
      // In every language, for whoever cannot read this one.
      button("Language", "language", () => open({ name: "question", key: "language", pin: "" })),
      button(t("My needs"), "star", () => open({ name: "wishes" })),
      button(t("Contact"), "phone", () => open({ name: "contact" })),
      button(t("Sharing"), "people", () => open({ name: "sharing" })),
      button("Wi-Fi", "wifi", () => open({ name: "wifi" })),
      button(t("Map"), "map", () => open({ name: "maps" })),
    ),
  }),
  limits: ({ pin }, state) => ({
    title: t("My limits"),
    aside: state.rider?.pushed ? t("When not pushed") : undefined,
    content: rows(
      summaries(LIMITS, state, pin),
      row("lock", state.rider?.has_pin ? t("Change the PIN") : t("Lock with a PIN"), "", () => choosePin(pin)),
      state.rider?.has_pin ? row("close", t("Remove the PIN"), "", () => setPin("", pin)) : nothing,
    ),
  }),
  controls(_, state) {
    const { input, speak_labels = false } = state.rider ?? {};
    const timing = input === "one-switch" ? ["scan_s"] : input === "dwell" ? ["dwell_s"] : [];
    return {
      title: t("Controls"),
      content: rows(
        summaries(["input", ...timing, "side", "control_mm", "repeat_s", "hold_s"], state),
        checkbox(t("Speak the labels"), speak_labels, (isOn) => prefer({ speak_labels: isOn })),
      ),
    };
  },
  looks: (_, state) => ({ title: t("Screen"), content: rows(summaries(["text_pct", "theme", "units"], state)) }),
  question: ({ key, pin }, state) => asking(questionOf(key, state), pin, back),
  contact: (_, { rider }) => ({
    title: t("Whom to call in an emergency"),
    content: html`${field("name", t("Name"), rider?.contact_name ?? "", (contact_name) => prefer({ contact_name }), { most: 60 })}
      ${field("phone", t("Phone number"), rider?.contact_phone ?? "", (contact_phone) => prefer({ contact_phone }), { type: "tel", most: 60 })}
      ${paragraph(t("Help shows it. The chair itself cannot call."))}`,
  }),
  pin(sheet) {
    const { title, digits } = sheet;
    const key = (/** @type {string} */ digit) => html`<button @click=${() => (update({ notice: null }), amend("pin", { digits: (digits + digit).slice(0, LONGEST_PIN) }))}><b>${digit}</b></button>`;
    return {
      title,
      aside: "●".repeat(digits.length),
      content: html`<div class="digits">${[..."1234567890"].map(key)}${button(t("Delete"), "erase", () => amend("pin", { digits: digits.slice(0, -1) }), "bare")}</div>`,
      rail: button(t("OK"), "yes", () => givePin(sheet), "primary"),
    };
  },
};
