// Joining a Wi-Fi network, and getting a map.

import { ask } from "../daemon.js";
import { state, update } from "../state.js";
import { t } from "../text.js";
import { attempt, back, confirm, notify, open } from "./sheets.js";
import { startTyping } from "./typing.js";

export const lookForNetworks = attempt(async () => {
  update({ wifi: null });
  update({ wifi: await ask("GET", "/wifi").catch(({ message }) => ({ networks: [], problem: message })) });
});

/** @param {Network} network */
export function chooseNetwork({ name, needs_password }) {
  if (!needs_password) return void joinNetwork(name, "");
  open({ name: "password", network: name, password: "" });
  startTyping("password");
}

export const joinNetwork = attempt(async (/** @type {string} */ name, /** @type {string} */ password) => {
  notify(t("Joining {name}…", { name }));
  await ask("PUT", "/wifi", { name, password });
  if (state.sheet?.name === "password") back();
  await lookForNetworks();
  notify(t("Joined {name}.", { name }));
});

export function askForTown() {
  open({ name: "town", words: "" });
  startTyping("town");
}

/** With no words, the area around the chair. */
export const findArea = attempt(async (/** @type {string} */ place) => {
  if (place) notify(t("Looking…"));
  else if (!state.position?.here) throw new Error(t("There is no GPS fix yet. Go outdoors, or name a place."));
  const { turn } = state;
  const area = await ask("POST", "/map/area", { place });
  if (state.turn !== turn) return;
  if (state.sheet?.name === "town") back();
  const text = place ? area.name : t("The map's servers learn where you are to about 2 km.");
  const replaces = state.setup?.map ? t("It replaces the map that you have.") : "";
  confirm(t("Fetch this map?"), `${text}\n${replaces}`, t("Fetch"), () => (back(), fetchMap(area)));
});

/** With no area, the last one again. */
export const fetchMap = attempt((/** @type {object | null} */ area) => ask("PUT", "/map", { area }));
export const stopFetching = attempt(() => ask("DELETE", "/map/download"));
