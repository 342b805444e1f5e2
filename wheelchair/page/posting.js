// What the rider can do with posts: report, read, vote, write and correct.

import { attempt, closeSheet, notify } from "./actions.js";
import { ask } from "./daemon.js";
import { state, update } from "./state.js";

const LARGEST_PHOTO_MB = 30;
const NEAR_HOME_M = 150;
const METRES_PER_DEGREE = 111195;

/** The place is taken at this first touch, since the chair may roll on before the second. */
export function beginReport() {
  const place = state.position?.here;
  if (state.visitor?.isMember === false) return update({ sheet: { name: "account", invite: "", chair: null } });
  update({ sheet: place ? { name: "report", place } : { name: "pick" }, notice: null });
}

export const report = attempt(async (/** @type {string} */ genre, /** @type {Place} */ place) => {
  const before = state.ride?.version;
  const post = await ask("POST", "/posts", { genre, ...place });
  const { ride } = await ask("GET", "/status");
  const rerouted = ride && ride.version !== before && !ride.blocked_by.length;
  closeSheet();
  notify(rerouted ? "Reported. Here is a new route." : "Reported.", () => withdraw(post.id), () => edit(post));
});

export const withdraw = attempt(async (/** @type {string} */ id) => {
  await ask("DELETE", `/posts/${id}`);
  closeSheet();
  notify("Report removed.");
});

export const openPost = attempt(async (/** @type {string} */ id) => {
  update({ sheet: { name: "post", post: await ask("GET", `/posts/${id}`) }, notice: null });
});

/** Keeps an open card in step with votes that arrive. */
export async function refreshCard() {
  const { sheet } = state;
  if (sheet?.name !== "post") return;
  const post = await ask("GET", `/posts/${sheet.post.id}`).catch(() => null);
  const now = state.sheet;
  if (post && now?.name === "post" && now.post.id === post.id) update({ sheet: { ...now, post } });
}

export const vote = attempt(async (/** @type {string} */ id, /** @type {string} */ value) => {
  await ask("POST", `/posts/${id}/votes`, { value });
  await refreshCard();
  notify("Your vote is saved.");
});

/** @param {Point} place */
function isNearHome({ lat, lon }) {
  const home = state.mine?.home;
  return Boolean(home && METRES_PER_DEGREE * Math.hypot(lat - home.lat, (lon - home.lon) * Math.cos((lat * Math.PI) / 180)) <= NEAR_HOME_M);
}

/** @param {Place} place */
export function addPlace(place) {
  const blank = { genre: "other", name: "", comment: "", measure: null, facilities: {}, private: isNearHome(place) };
  update({ sheet: { name: "genre", draft: { ...blank, place, photos: [], added: [] } } });
}

/** @param {Draft} draft */
export function discard(draft) {
  closeSheet();
  notify("Nothing was saved.", () => update({ sheet: { name: "editor", draft }, notice: null }));
}

/** @param {Post} post */
export const edit = (post) => update({ sheet: { name: "editor", draft: { ...post, saved: post, added: [] } }, notice: null });

/**
 * @param {Partial<Draft>} changes
 * @param {DraftSheet["name"]} [name] the sheet to go on with
 */
export function change(changes, name = "editor") {
  const draft = state.sheet && "draft" in state.sheet && state.sheet.draft;
  if (draft) update({ sheet: { name, draft: { ...draft, ...changes } }, following: name !== "pick" });
}

/** A touch on the map, while the rider is asked where something is. @param {Point} place */
export function pick(place) {
  if (state.sheet?.name === "pick" && state.sheet.draft) change({ place });
  else update({ sheet: { name: "report", place } });
}

/**
 * @param {Draft} draft
 * @param {Blob | null | undefined} file
 */
export function addPhoto(draft, file) {
  if (!file) return;
  if (file.size > LARGEST_PHOTO_MB * 2 ** 20) notify(`The photo is larger than ${LARGEST_PHOTO_MB} MB. Choose a smaller one.`);
  else change({ added: [...draft.added, { file, url: URL.createObjectURL(file) }] });
}

/** The text is saved first, so that a photo which is refused cannot take it along. */
export const save = attempt(async (/** @type {Draft} */ draft) => {
  const { saved, genre, name, comment, measure, facilities, place } = draft;
  const said = { genre, name, comment, measure, facilities, private: draft.private, ...place };
  const { id } = await (saved ? ask("PATCH", `/posts/${saved.id}`, said) : ask("POST", "/posts", said));
  let outcome = "Saved.";
  const refused = (/** @type {Error} */ error) => (outcome = `Your text is saved. ${error.message}`);
  for (const url of saved?.photos ?? []) {
    if (!draft.photos.includes(url)) await ask("DELETE", url.slice("/api".length)).catch(refused);
  }
  for (const { file, url } of draft.added) {
    await ask("POST", `/posts/${id}/photos`, file).catch(refused);
    URL.revokeObjectURL(url);
  }
  await openPost(id);
  notify(outcome);
});
