// Writing a whole post, or correcting one. Nothing is kept until Save.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { closeSheet } from "../actions.js";
import { openCamera, stream, takePhoto } from "../camera.js";
import { BARRIERS, FACILITIES, facilitiesOf, GENRES, MEASURES, PLACES } from "../genres.js";
import { addPhoto, change, discard, save } from "../posting.js";
import { state } from "../state.js";
import { button, symbol, toggle, turnPage } from "./parts.js";

const MOST_PHOTOS = 4;

/** @param {Draft} draft */
export function editorSheet(draft) {
  const isFull = draft.photos.length + draft.added.length >= MOST_PHOTOS;
  const chooseFile = () => /** @type {HTMLElement} */ (document.querySelector("input[type=file]")).click();
  /** @param {{target: HTMLInputElement}} event */
  const chosen = ({ target }) => {
    addPhoto(draft, target.files?.[0]);
    target.value = "";
  };
  return html`<section class="whole" aria-label="Edit post">
    <h1>${symbol(draft.genre)}<span>${GENRES[draft.genre]}</span></h1>
    <div class="details" tabindex="0">
      ${photos(draft)} ${measure(draft)}
      ${draft.genre in BARRIERS
        ? nothing
        : html`<label>Name<input maxlength="500" .value=${draft.name} @input=${typed("name")} /></label>`}
      <label>Comment<textarea maxlength="2000" rows="3" .value=${draft.comment} @input=${typed("comment")}></textarea></label>
      ${facilitiesOf(draft.genre).map((key) => facility(draft, key))}
      <input type="file" accept="image/*" hidden @change=${chosen} />
    </div>
    <div class="keys">
      ${isFull ? nothing : html`${button("Camera", "camera", openCamera)} ${button("File", "file", chooseFile)}`}
      ${state.visitor ? nothing : toggle("Only for me", "lock", () => change({ private: !draft.private }), draft.private)}
      ${button("Kind", draft.genre, () => change({}, "genre"), "first")} ${button("Move", "locate", () => change({}, "pick"))}
      ${button("Save", "yes", () => save(draft), "primary")}
      ${button("More", "more", turnPage, "foot first")} ${button("Cancel", "close", () => discard(draft), "foot last")}
    </div>
  </section>`;
}

/** @param {"name" | "comment"} field */
const typed = (field) => (/** @type {{target: HTMLInputElement}} */ { target }) => change({ [field]: target.value });

/** @param {Draft} draft */
function photos({ photos: kept, added }) {
  const remove = (/** @type {string} */ url) =>
    change({ photos: kept.filter((each) => each !== url), added: added.filter((each) => each.url !== url) });
  return html`<div class="photos">
    ${[...kept, ...added.map(({ url }) => url)].map(
      (url) => html`<button aria-label="Remove photo" @click=${() => remove(url)}><img src=${url} alt="" />${symbol("close")}</button>`,
    )}
  </div>`;
}

/** @param {Draft} draft */
function measure({ genre, measure: value }) {
  const kind = MEASURES[genre];
  if (!kind) return nothing;
  /** Below its least, a measure is unknown again. @param {number} steps */
  const step = (steps) => {
    const next = value === null ? kind.first : Math.min(100, Number((value + steps * kind.step).toFixed(2)));
    change({ measure: next > 0 ? next : null });
  };
  return html`<div class="stepper">
    ${button("Less", "minus", () => step(-1), "bare")}
    <output>${kind.label}: ${value === null ? "unknown" : `${value} ${kind.unit}`}</output>
    ${button("Greater", "plus", () => step(1), "bare")}
  </div>`;
}

/**
 * Each touch goes on from unknown to yes, to no, and back.
 * @param {Draft} draft
 * @param {string} key
 */
function facility({ facilities }, key) {
  const { [key]: now, ...others } = facilities;
  const next = () => change({ facilities: now === false ? others : { ...others, [key]: !now } });
  const [word, symbolName] = now === undefined ? ["unknown", "unknown"] : now ? ["yes", "yes"] : ["no", "close"];
  return button(`${FACILITIES[key][0]}: ${word}`, symbolName, next, "row");
}

/** @param {Draft} draft */
export function genreSheet(draft) {
  const choose = (/** @type {string} */ genre) => change(genre === draft.genre ? {} : { genre, measure: null, facilities: {} });
  return html`<section class="report-sheet" aria-label="Kind">
    <h1>What is it?</h1>
    ${Object.entries(draft.genre in BARRIERS ? BARRIERS : PLACES).map(([genre, label]) => button(label, genre, () => choose(genre)))}
    ${button("Back", "back", () => change({}), "cancel")}
  </section>`;
}

/** @param {Draft} draft */
export const cameraSheet = (draft) =>
  html`<section class="whole" aria-label="Camera">
    <h1>${symbol("camera")}<span>Keep faces and plates out</span></h1>
    <video autoplay muted playsinline .srcObject=${stream}></video>
    <div class="keys">
      ${button("Take photo", "camera", () => takePhoto(draft), "primary across")}
      ${button("Back", "back", () => change({}), "foot last")}
    </div>
  </section>`;

/** @param {Draft | undefined} draft */
export const pickSheet = (draft) =>
  html`<p class="banner hint">${draft || state.visitor ? "" : "There is no GPS fix. "}Touch the map where it is</p>
    <div class="progress">${button("Back", "back", () => (draft ? change({}) : closeSheet()))}</div>`;
