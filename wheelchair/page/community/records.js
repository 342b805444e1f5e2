// Signing records and sending them, as wheelchair/store/records.py and wheelchair/sync/ do on a chair.

import { request } from "../daemon.js";
import { t } from "../text.js";
import { base64, random, sha256, signer, unhex, utf8 } from "./key.js";

const VERSION = "wheelchair-record/1";
const AT_ONCE = 100;

/** The visitor's own records, by id, in case the hub is restored from a backup. @returns {Record<string, Packed>} */
export const kept = () => JSON.parse(localStorage.getItem("records") ?? "{}");

/** @param {Packed} record */
export const keep = (record) => localStorage.setItem("records", JSON.stringify({ ...kept(), [JSON.parse(record[0]).id]: record }));

/** @type {(kind: string, target: string) => Promise<string>} */
export const nonceFor = (kind, target) => sha256(new Uint8Array([...utf8(kind), ...unhex(target)]));

export const hourNow = () => Math.floor(Date.now() / 3.6e6) * 3600;

/** @param {object} ask */
export async function exchange(ask) {
  const reply = await request("POST", "/sync", { most: 0, cursor: { mark: localStorage.getItem("mark") ?? "" }, ...ask });
  const all = reply.reset ? Object.values(kept()) : [];
  for (let at = 0; at < all.length; at += AT_ONCE) {
    reply.cursor = (await request("POST", "/sync", { most: 0, records: all.slice(at, at + AT_ONCE) })).cursor;
  }
  localStorage.setItem("mark", reply.cursor.mark);
  return reply;
}

/** The key may be in use elsewhere too, and the hub may have been restored. @param {string} id */
export async function latest(id) {
  const copies = [await request("GET", `/records/${id}`).catch(() => null), kept()[id]].filter(Boolean);
  const read = copies.map(([envelope, , body]) => ({ ...JSON.parse(envelope), body: body && JSON.parse(body) }));
  return read.sort((one, other) => other.counter - one.counter)[0];
}

/** What the visitor has said under this nonce, if anything. @param {string} nonce */
export async function said(nonce) {
  const me = await signer();
  return me ? latest(await sha256(unhex(me.key + nonce))) : undefined;
}

/**
 * Resolves to the record's id once the hub has accepted it.
 * @param {string} kind
 * @param {string} nonce
 * @param {string | null} target
 * @param {object | null} body
 * @param {ArrayBuffer} [jpeg]
 */
export async function write(kind, nonce, target, body, jpeg) {
  const me = await signer();
  if (!me) throw new Error(t("Join first, with an invite. Touch Me."));
  const id = await sha256(unhex(me.key + nonce));
  const counter = ((await latest(id))?.counter ?? 0) + 1;
  // Half a surrogate pair, as a cut emoji leaves, is not text that the hub can read.
  const whole = (/** @type {string} */ _, /** @type {unknown} */ value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "") : value);
  const text = body && JSON.stringify({ ...body, salt: random(16) }, whole);
  const body_hash = text && (await sha256(utf8(text)));
  const envelope = JSON.stringify({ version: VERSION, kind, id, author: me.key, nonce, counter, target, body_hash });
  /** @type {Packed} */
  const record = [envelope, await me.sign(envelope), text, null];
  const ask = { records: [record], photos: jpeg ? [{ post: id, jpeg: base64(jpeg) }] : [] };
  const first = await exchange(ask);
  const { verdicts } = first.reset ? await exchange(ask) : first;
  if (verdicts[0].verdict === "accepted") keep(record);
  for (const { verdict, reason } of verdicts) if (verdict !== "accepted") throw new Error(reason);
  return id;
}
