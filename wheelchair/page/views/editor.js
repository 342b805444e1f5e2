// Writing a whole post, or correcting one. Nothing is kept until Save.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { openCamera, takePhoto, viewfinder } from "../actions/camera.js";
import { addPhoto, change, discard, save } from "../actions/posting.js";
import { BARRIERS, FACILITIES, facilitiesOf, GENRES, MEASURES, PLACES } from "../genres.js";
import { t } from "../text.js";
import { backButton } from "./frame.js";
import { button, field, fileButton, row, rows, stepper, tiles } from "./parts.js";

const MOST_PHOTOS = 4;

/** The system's dialog is beyond the reach of scanning and dwell. @param {Rider | null} rider */
const canUseDialogs = (rider) => !rider || ["touch", "keys"].includes(rider.input);

const backToEditor = () => backButton(() => change({}));

/** @type {SheetViews} */
export const editorSheets = {
  editor: ({ draft }, { visitor, rider, canDrawMap }) => ({
    title: t(GENRES[draft.genre]),
    symbol: draft.genre,
    content: html`${measure(draft)}
      ${draft.genre in BARRIERS ? nothing : field("name", t("Name"), draft.name, (name) => change({ name }), { most: 500 })}
      ${field("comment", t("Comment"), draft.comment, (comment) => change({ comment }), { type: "lines", most: 2000 })}
      ${tiles(
        draft.photos.length + draft.added.length < MOST_PHOTOS ? [button(t("Camera"), "camera", openCamera), canUseDialogs(rider) ? fileButton(t("File"), "image/*", addPhoto) : nothing] : nothing,
        visitor ? nothing : button(t("Only for me"), draft.private ? "ticked" : "unticked", () => change({ private: !draft.private }), "", draft.private),
        canDrawMap ? button(t("Move"), "pin", () => change({}, "pick")) : nothing,
        button(t("Kind"), draft.genre, () => change({}, "genre")),
        photos(draft),
      )}
      ${rows(facilitiesOf(draft.genre).map((key) => facility(draft, key)))}`,
    rail: button(t("Save"), "yes", () => save(draft), "primary"),
    foot: button(t("Cancel"), "close", () => discard(draft), "back"),
  }),
  genre({ draft }) {
    const choose = (/** @type {string} */ genre) => change(genre === draft.genre ? {} : { genre, measure: null, facilities: {} });
    const genres = Object.entries(draft.genre in BARRIERS ? BARRIERS : PLACES);
    return { title: t("What is it?"), content: tiles(genres.map(([genre, label]) => button(t(label), genre, () => choose(genre)))), foot: backToEditor() };
  },
  camera: () => ({
    title: t("Keep faces and number plates out"),
    content: viewfinder,
    rail: button(t("Take photo"), "camera", takePhoto, "primary"),
    foot: backToEditor(),
  }),
};

/** @param {Draft} draft */
function photos({ photos: kept, added }) {
  const remove = (/** @type {string} */ url) => change({ photos: kept.filter((each) => each !== url), added: added.filter((each) => each.url !== url) });
  return [...kept, ...added.map(({ url }) => url)].map((url) => button(t("Remove photo"), html`<img src=${url} alt="" />`, () => remove(url)));
}

/** @param {Draft} draft */
function measure({ genre, measure: value }) {
  const kind = MEASURES[genre];
  if (!kind) return nothing;
  // Below its least, a measure is unknown again.
  return stepper(`${t(kind.label)} ${value === null ? t("unknown") : kind.shown(value)}`, (steps) => {
    const next = value === null ? kind.first : Math.min(100, Number((value + steps * kind.step).toFixed(2)));
    change({ measure: next > 0 ? next : null });
  });
}

/** Each touch goes on from unknown to yes, to no, and back. @type {(draft: Draft, key: string) => unknown} */
function facility({ facilities }, key) {
  const { [key]: now, ...others } = facilities;
  const [word, symbolName] = now === undefined ? [t("unknown"), "unknown"] : now ? [t("yes"), "yes"] : [t("no"), "close"];
  return row(symbolName, t(FACILITIES[key][0]), word, () => change({ facilities: now === false ? others : { ...others, [key]: !now } }));
}
