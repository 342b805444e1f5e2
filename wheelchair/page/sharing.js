// What the rider can do about the hub: join, leave, flag a post and erase.

import { attempt, notify } from "./actions.js";
import { ask } from "./daemon.js";
import { openPost } from "./posting.js";
import { update } from "./state.js";

export const openSharing = (isErasing = false) => update({ sheet: { name: "sharing", isErasing }, notice: null });

export const join = attempt(() => ask("PUT", "/sync/membership", {}));
export const syncNow = attempt(() => ask("POST", "/sync"));
export const shareAnswers = attempt((/** @type {boolean} */ on) => ask("PUT", "/sync/answers", { on }));

export const leave = attempt(async () => {
  await ask("DELETE", "/sync/membership");
  notify("Nothing more is shared, not even corrections. Removing a post still takes it back.", join);
});

export const erase = attempt(async () => {
  await ask("DELETE", "/sync/key");
  openSharing();
  notify("Erased. The hub hears of it at the next sync.");
});

export const flag = attempt(async (/** @type {string} */ id, /** @type {string} */ reason) => {
  await ask("POST", `/posts/${id}/flags`, { reason });
  await openPost(id);
  notify("It is flagged for the hub's moderators.");
});
