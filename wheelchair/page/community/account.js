// What a visitor can do with their key: join, back it up, bring it back and erase it. And enrolling a chair.

import { attempt, closeSheets, notify, open } from "../actions/sheets.js";
import { fetchWording, request } from "../daemon.js";
import { state, update } from "../state.js";
import { t } from "../text.js";
import { look } from "./asking.js";
import { makeKey, savedKey, signer } from "./key.js";
import { exchange, keep, nonceFor, write } from "./records.js";

/** @param {Partial<Visitor>} changes */
export const become = (changes) => state.visitor && update({ visitor: { ...state.visitor, ...changes } });

/** @type {(key: string) => Promise<string>} */
const nameOf = async (key) => (await request("GET", `/names/${key}`)).name;

export const recognise = attempt(async () => {
  const me = await signer();
  if (!me) return void become({ name: null, isMember: false });
  const [enrolment] = (await exchange({ member: me.key })).records ?? [];
  if (enrolment) keep(enrolment);
  become({ name: await nameOf(me.key), isMember: Boolean(enrolment) });
});

export const openAccount = attempt(async (/** @type {string | undefined} */ key = undefined) =>
  open({ name: "account", invite: "", chair: key ? { key, name: await nameOf(key) } : null }),
);

export const join = attempt(async (/** @type {AccountSheet} */ { invite, chair }) => {
  if (!chair && !savedKey()) await makeKey();
  const { name } = await request("POST", "/join", { key: chair?.key ?? (await signer())?.key, invite });
  await recognise();
  if (chair) closeSheets();
  history.replaceState(null, "", "/");
  notify(chair ? t("The chair {name} has joined.", { name }) : t("You have joined as {name}. Back up your key.", { name }));
});

export function backUp() {
  const href = URL.createObjectURL(new Blob([savedKey() ?? ""]));
  Object.assign(document.createElement("a"), { href, download: "key.pem" }).click();
}

export const bringBack = attempt(async (/** @type {File | undefined} */ file) => {
  const pem = await file?.slice(0, 1000).text();
  if (!(await signer(pem ?? null).catch(() => null))) throw new Error(t("That is not a key. Choose the key.pem that you saved."));
  forget();
  localStorage.setItem("key", pem ?? "");
  await recognise();
});

export const erase = attempt(async () => {
  const key = (await signer())?.key ?? "";
  await write("erasure", await nonceFor("erasure", key), key, null);
  forget();
  await Promise.all([recognise(), look()]);
  closeSheets();
  notify(t("All that you wrote is erased. Each chair erases it at its next sync."));
});

function forget() {
  for (const name of ["key", "records", "mark"]) localStorage.removeItem(name);
}

/** @param {string} profile */
export function chooseProfile(profile) {
  localStorage.setItem("profile", profile);
  become({ profile });
}

export const chooseWording = attempt(async (/** @type {string} */ language, /** @type {string} */ units) => {
  update({ wording: await fetchWording(language, units) });
  localStorage.setItem("language", language);
  localStorage.setItem("units", units);
});
