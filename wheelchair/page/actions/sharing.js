// What the rider can do about the hub: join, leave, flag a post and erase.

import { ask } from "../daemon.js";
import { t } from "../text.js";
import { attempt, back, confirm, notify } from "./sheets.js";

export const join = attempt(() => ask("PUT", "/sync/membership", {}));
export const syncNow = attempt(() => ask("POST", "/sync"));
export const shareAnswers = attempt((/** @type {boolean} */ on) => ask("PUT", "/sync/answers", { on }));

export const leave = attempt(async () => {
  await ask("DELETE", "/sync/membership");
  notify(t("Nothing more is shared, not even corrections. Removing a post still takes it back."), join);
});

const eraseNow = attempt(async () => {
  await ask("DELETE", "/sync/key");
  back();
  notify(t("Erased. The hub hears of it at the next sync."));
});

export const erase = () => confirm(t("Erase all that you have shared?"), t("It is erased everywhere, for good. Posts that are only for you stay."), t("Erase"), eraseNow);

export const flag = attempt(async (/** @type {string} */ id, /** @type {string} */ reason) => {
  await ask("POST", `/posts/${id}/flags`, { reason });
  back();
  notify(t("It is flagged for the hub's moderators."));
});
