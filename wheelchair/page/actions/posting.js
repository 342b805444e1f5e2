// What the rider can do with posts: report, read, vote, write and correct.

import { ask } from "../daemon.js";
import { state, update } from "../state.js";
import { t } from "../text.js";
import { amend, attempt, back, closeSheets, confirm, notify, open, openWhenReady, show } from "./sheets.js";

const LARGEST_PHOTO_MB = 30;
const NEAR_HOME_M = 150;
const METRES_PER_DEGREE = 111195;
const NEARBY_DEGREES = 0.01;

/** @type {(one: Point, other: Point) => number} */
export const metresApart = (one, other) =>
  METRES_PER_DEGREE * Math.hypot(one.lat - other.lat, (one.lon - other.lon) * Math.cos((one.lat * Math.PI) / 180));

/** The place is taken at this first touch, since the chair may roll on before the second. */
export function beginReport() {
  const place = state.position?.here;
  if (state.visitor?.isMember === false) open({ name: "account", invite: "", chair: null });
  else if (place) open({ name: "report", place });
  else if (state.canDrawMap && state.setup?.map) open({ name: "pick" });
  else notify(t("A report needs a GPS fix, or a map to point at."));
}

export const report = attempt(async (/** @type {string} */ genre, /** @type {Place} */ place) => {
  const before = state.ride?.version;
  const post = await ask("POST", "/posts", { genre, ...place });
  const ride = before && (await ask("GET", "/status")).ride;
  const rerouted = ride && ride.version !== before && !ride.blocked_by.length;
  closeSheets();
  const takeBack = () => withdraw(post.id, () => report(genre, place));
  notify(rerouted ? t("Reported. Here is a new route.") : t("Reported."), takeBack, () => {
    update({ undoable: null }); // it would take the details along
    edit(post);
  });
});

const withdraw = attempt(async (/** @type {string} */ id, /** @type {(() => unknown) | undefined} */ putBack = undefined) => {
  await ask("DELETE", `/posts/${id}`);
  closeSheets();
  notify(t("Report removed."), putBack);
});

/** @param {string} id */
export const remove = (id) => confirm(t("Remove this post?"), t("Its text and photos are erased for everyone."), t("Remove"), () => withdraw(id));

export const openPost = attempt((/** @type {string} */ id) => openWhenReady(async () => ({ name: "post", post: await ask("GET", `/posts/${id}`) })));

/** Lists posts, for a cluster and for a rider who cannot point at an icon. */
export const openNearby = attempt(async (/** @type {Point} */ { lat, lon }) => {
  const box = [lon - NEARBY_DEGREES, lat - NEARBY_DEGREES, lon + NEARBY_DEGREES, lat + NEARBY_DEGREES];
  await openWhenReady(async () => {
    const { features } = await ask("GET", `/posts?bbox=${box}&near=${lat},${lon}&limit=60`);
    return { name: "nearby", at: { lat, lon }, posts: features.map((/** @type {{properties: Post}} */ each) => each.properties) };
  });
});

/** Keeps an open card in step with votes that arrive. */
export async function refreshCard() {
  const { sheet } = state;
  const post = sheet?.name === "post" && (await ask("GET", `/posts/${sheet.post.id}`).catch(() => null));
  if (post && state.sheet?.name === "post" && state.sheet.post.id === post.id) amend("post", { post });
}

/** It does not bring an earlier vote back, which may have been a private answer. */
const retractVote = attempt(async (/** @type {string} */ id) => {
  await ask("DELETE", `/posts/${id}/votes`);
  await refreshCard();
  notify(t("Your vote is undone."));
});

export const vote = attempt(async (/** @type {string} */ id, /** @type {string} */ value) => {
  await ask("POST", `/posts/${id}/votes`, { value });
  await refreshCard();
  notify(t("Your vote is saved."), () => retractVote(id));
});

export const answer = attempt(async (/** @type {string} */ id, /** @type {string | null} */ value) => {
  await ask("POST", "/ride/answer", { value });
  if (value) notify(t("Your vote is saved."), () => retractVote(id));
});

/** @param {Place} place */
export function addPlace(place) {
  const home = state.mine?.home;
  const blank = { genre: "other", name: "", comment: "", measure: null, facilities: {}, private: Boolean(home && metresApart(home, place) <= NEAR_HOME_M) };
  show({ name: "genre", draft: { ...blank, place, photos: [], added: [] } });
}

/** @param {Draft} draft */
export function discard(draft) {
  back();
  notify(t("Nothing was saved."), () => open({ name: "editor", draft }));
}

/** @param {Post} post */
export const edit = (post) => show({ name: "editor", draft: { ...post, saved: post, added: [] } });

/**
 * @param {Partial<Draft>} changes
 * @param {DraftSheet["name"]} [name] the sheet to go on with
 */
export function change(changes, name = "editor") {
  const { sheet } = state;
  if (!sheet || !("draft" in sheet) || !sheet.draft) return;
  const draft = { ...sheet.draft, ...changes };
  if (sheet.name === name) amend(name, { draft });
  else show({ name, draft });
}

/** The rider has said where something is. @param {Point} place */
export function pick(place) {
  if (state.sheet?.name === "pick" && state.sheet.draft) change({ place });
  else show({ name: "report", place });
}

/** @param {Blob | null | undefined} file */
export function addPhoto(file) {
  if (!file || !state.sheet || !("draft" in state.sheet)) return;
  if (file.size > LARGEST_PHOTO_MB * 2 ** 20) notify(t("The photo is larger than {n} MB. Choose a smaller one.", { n: LARGEST_PHOTO_MB }));
  else change({ added: [...(state.sheet.draft?.added ?? []), { file, url: URL.createObjectURL(file) }] });
}

/** The text is saved first, so that a photo which is refused cannot take it along. */
export const save = attempt(async (/** @type {Draft} */ draft) => {
  const { saved, genre, name, comment, measure, facilities, place } = draft;
  const said = { genre, name, comment, measure, facilities, private: draft.private, ...place };
  show({ name: "waiting", title: t("Saving…") });
  const post = await (saved ? ask("PATCH", `/posts/${saved.id}`, said) : ask("POST", "/posts", said)).catch((error) => {
    show({ name: "editor", draft });
    throw error;
  });
  let outcome = t("Saved.");
  const refused = (/** @type {Error} */ error) => (outcome = t("Your text is saved. {problem}", { problem: error.message }));
  for (const url of saved?.photos ?? []) {
    if (!draft.photos.includes(url)) await ask("DELETE", url.slice("/api".length)).catch(refused);
  }
  for (const { file, url } of draft.added) {
    await ask("POST", `/posts/${post.id}/photos`, file).catch(refused);
    URL.revokeObjectURL(url);
  }
  show({ name: "post", post: await ask("GET", `/posts/${post.id}`).catch(() => post) });
  notify(outcome, saved ? undefined : () => remove(post.id));
});
