// The visitor's key. It stays in this browser, in the form of a chair's key.pem.

import { t } from "../text.js";

const ED25519 = { name: "Ed25519" };

/** @param {ArrayBuffer | Uint8Array} bytes */
export const hex = (bytes) => [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
/** @param {string} text */
export const unhex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
/** @param {string} text */
export const utf8 = (text) => new TextEncoder().encode(text);
/** @param {BufferSource} bytes */
export const sha256 = async (bytes) => hex(await crypto.subtle.digest("SHA-256", bytes));
/** @param {number} bytes */
export const random = (bytes) => hex(crypto.getRandomValues(new Uint8Array(bytes)));
/** @param {ArrayBuffer} bytes */
export const base64 = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
/** @param {string} text */
const unbase64 = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));

export const savedKey = () => localStorage.getItem("key");

export async function makeKey() {
  const pair = await crypto.subtle.generateKey(ED25519, true, ["sign"]).catch(() => {
    throw new Error(t("This browser cannot make a key. Update it, and use the hub's https:// address."));
  });
  const secret = base64(await crypto.subtle.exportKey("pkcs8", /** @type {CryptoKeyPair} */ (pair).privateKey));
  localStorage.setItem("key", `-----BEGIN PRIVATE KEY-----\n${secret}\n-----END PRIVATE KEY-----\n`);
  navigator.storage?.persist(); // or a browser may clear it after some weeks away
}

/** @returns {Promise<Signer | null>} */
export async function signer(pem = savedKey()) {
  if (!pem) return null;
  const key = await crypto.subtle.importKey("pkcs8", unbase64(pem.replace(/-----.*?-----|\s/g, "")), ED25519, true, ["sign"]);
  const { x = "" } = await crypto.subtle.exportKey("jwk", key);
  return { key: hex(unbase64(x)), sign: async (text) => hex(await crypto.subtle.sign(ED25519, key, utf8(text))) };
}
