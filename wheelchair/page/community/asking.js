// Answers what the views would ask of a chair's daemon. Reading goes to the hub, and writing is signed here.

import { request } from "../daemon.js";
import { mapCentre } from "../map/handle.js";
import { state, update } from "../state.js";
import { t } from "../text.js";
import { random, sha256, signer } from "./key.js";
import { hourNow, kept, latest, nonceFor, said, write } from "./records.js";

const LONGEST_SIDE_PX = 1280;
const MOST_PHOTOS = 4;

export async function look() {
  const status = await request("GET", "/api/status").catch(() => null);
  if (!status) return update({ connected: false });
  const posts = state.posts?.version === status.mark ? state.posts : { version: status.mark };
  update({ setup: { ...status, demo: null, notices: [] }, posts, connected: true });
}

/** @type {Ask} */
export async function ask(method, path, body) {
  const [, collection, id, part, name] = path.split("?")[0].split("/");
  const profile = state.setup?.profiles.find((each) => each === state.visitor?.profile) ?? state.setup?.profile;
  if (collection === "routes") return request(method, `/api${path}`, { ...body, profile });
  if (method === "GET") return read(path, collection, id, profile);
  const written = await (collection === "people" ? follow(id, body.on) : change(method, id, part, name, body));
  look();
  return method === "DELETE" || collection === "people" ? null : ask("GET", `/posts/${written}`);
}

/** @type {(path: string, collection: string, id: string | undefined, profile?: string) => Promise<unknown>} */
async function read(path, collection, id, profile = "") {
  if (collection === "places") {
    const [lon, lat] = state.setup?.map?.centre ?? [0, 0];
    const near = mapCentre() ?? { lat, lon };
    path += `${path.includes("?") ? "&" : "?"}near=${near.lat},${near.lon}&profile=${encodeURIComponent(profile)}`;
  }
  if (path === "/people") {
    const follows = Object.values(kept()).map(([envelope]) => JSON.parse(envelope)).filter((each) => each.kind === "follow" && each.body_hash);
    const people = await Promise.all(follows.map(({ target }) => ask("GET", `/people/${target}`).catch(() => null)));
    return { people: people.filter(Boolean) };
  }
  const answer = await request("GET", `/api${path}`);
  if (id && collection === "people") return { ...answer, followed: Boolean((await said(await nonceFor("follow", id)))?.body) };
  if (!id || collection !== "posts") return answer;
  const vote = (await said(id))?.body;
  return { ...answer, own: Boolean(answer.author) && answer.author.id === (await signer())?.key, vote: vote?.about === answer.gist ? vote.value : null };
}

/** @type {(key: string, on: boolean) => Promise<string>} */
const follow = async (key, on) => write("follow", await nonceFor("follow", key), key, on ? {} : null);

/** Resolves to the post's id. @type {(method: string, id: string | undefined, part: string, name: string, body: any) => Promise<string>} */
async function change(method, id, part, name, body) {
  if (!id) return write("post", random(32), null, { time_s: hourNow(), ...fields(body) });
  if (part === "flags") await write("flag", await nonceFor("flag", id), id, body);
  else if (part === "votes" && method === "DELETE") await write("vote", id, id, null);
  else if (part === "votes") await write("vote", id, id, { time_s: hourNow(), ...body, about: (await request("GET", `/api/posts/${id}`)).gist });
  else await revise(method, id, part, name, body);
  return id;
}

/** @type {(method: string, id: string, part: string, name: string, body: any) => Promise<string>} */
async function revise(method, id, part, name, body) {
  const post = await latest(id);
  if (!post?.body) throw new Error(t("There is no such post. It may have been withdrawn."));
  if (!part) return method === "DELETE" ? write("withdrawal", post.nonce, id, null) : write("post", post.nonce, null, { ...post.body, ...fields(body) });
  const jpeg = method === "POST" ? await rebuilt(body) : undefined;
  const others = (post.body.photos ?? []).filter((/** @type {string} */ each) => each !== name);
  const photos = [...new Set([...others, ...(jpeg ? [await sha256(jpeg)] : [])])];
  if (photos.length > MOST_PHOTOS) throw new Error(t("A post has at most {n} photos. Remove one first.", { n: MOST_PHOTOS }));
  return write("post", post.nonce, null, { ...post.body, photos }, jpeg);
}

/** @param {Partial<Point & Said>} said */
function fields({ lat, lon, genre, name, comment, measure, facilities }) {
  const place = lat === undefined || lon === undefined ? {} : { lat_e7: Math.round(lat * 1e7), lon_e7: Math.round(lon * 1e7), accuracy_m: 0, heading_deg: null, stretch_e7: [] };
  return { genre, name, comment, measure, facilities, ...place };
}

/** From its pixels alone, so that the file's position, time and serial number never leave the browser. @param {Blob} file */
async function rebuilt(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(t("The photo is damaged, or is not a JPEG, PNG, WebP or AVIF. Choose another."));
  });
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.max(1, Math.round(image.width * scale)), Math.max(1, Math.round(image.height * scale)));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return withoutMetadata(new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.8 })).arrayBuffer()));
}

/** Some browsers' encoders add segments of their own, which the hub would refuse. @param {Uint8Array<ArrayBuffer>} jpeg */
function withoutMetadata(jpeg) {
  let at = 2;
  while (jpeg[at + 1] >= 0xe0) at += 2 + jpeg[at + 2] * 256 + jpeg[at + 3];
  return new Blob([jpeg.subarray(0, 2), jpeg.subarray(at)]).arrayBuffer();
}
