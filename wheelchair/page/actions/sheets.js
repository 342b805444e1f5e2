// Going from screen to screen, and telling the rider what has happened.

import { state, update } from "../state.js";

const OVER_THE_MAP_MS = 20000;
const afresh = () => ({ turn: state.turn + 1, page: 0, keyboard: null, notice: null });

/** Back leads to the present sheet. @param {Sheet} sheet */
export const open = (sheet) => update({ ...afresh(), sheet, trail: [...state.trail, { sheet: state.sheet, page: state.page }] });

/** Back leads to where it led before. @param {Sheet} sheet */
export const show = (sheet) => (state.sheet ? update({ ...afresh(), sheet }) : open(sheet));

/** An answer that comes after the rider has gone elsewhere is dropped. @type {(making: () => Promise<Sheet>, how?: typeof open) => Promise<void>} */
export async function openWhenReady(making, how = open) {
  const { turn } = state;
  const sheet = await making();
  if (state.turn === turn) how(sheet);
}

/** Changes the open sheet, if it is still that one. @type {<Name extends Sheet["name"]>(name: Name, changes: Partial<Sheet & {name: Name}>) => void} */
export function amend(name, changes) {
  if (state.sheet?.name === name) update({ sheet: /** @type {Sheet} */ ({ ...state.sheet, ...changes }) });
}

export function back() {
  const last = state.trail.at(-1);
  if (last?.sheet) update({ ...afresh(), ...last, trail: state.trail.slice(0, -1) });
  else closeSheets();
}

export const closeSheets = () => update({ ...afresh(), sheet: null, trail: [], following: true, stops: [] });

/** For what cannot be undone. @type {(title: string, text: string, label: string, action: () => unknown) => void} */
export const confirm = (title, text, label, action) => open({ name: "confirm", title, text, label, action });

/**
 * On a sheet it stays until the rider goes on. Over the map it fades, and its Undo stays in the menu.
 * @type {(text: string, undo?: () => unknown, addDetails?: () => unknown) => void}
 */
export function notify(text, undo, addDetails) {
  const notice = { text, undo, addDetails };
  update({ notice, undoable: undo ? notice : state.undoable });
  setTimeout(() => state.notice === notice && !state.sheet && update({ notice: null }), OVER_THE_MAP_MS);
}

/** It can be tried again if it fails. */
export async function undo() {
  const { undoable } = state;
  update({ notice: null, undoable: null });
  if ((await undoable?.undo?.()) === false) update({ undoable });
}

/**
 * Shows a refusal to the rider and resolves to false. It ignores a second touch while the first is being answered.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<unknown>} action
 * @returns {(...given: Arguments) => Promise<unknown>}
 */
export function attempt(action) {
  let busy = false;
  return async (...given) => {
    if (busy) return;
    busy = true;
    return action(...given).catch(complain).finally(() => (busy = false));
  };
}

/** @param {Error} error */
export function complain(error) {
  notify(error.message);
  return /** @type {const} */ (false);
}
