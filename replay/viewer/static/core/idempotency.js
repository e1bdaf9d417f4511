// Idempotency keys. A key is as secret as a token, since repeating a request with its key returns working tokens.

import { browserStorage } from "./storage.js";

/** Random bytes in hex. A page served over plain HTTP has no `crypto.randomUUID`. */
export function randomHex(bytes = 24) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A body as JSON can tell it from another. */
function described(body) {
  if (body instanceof FormData) return [...body.values()].map(described);
  return body instanceof File ? [body.name, body.size, body.lastModified] : body;
}

/** The key for posting `body` to `path` with `token`. It is the same after a reload, until `forget` is called. */
export function keptKey(path, { body, token }) {
  const name = `key:${path}:${checksum(JSON.stringify([described(body), token]))}`;
  const key = browserStorage.get(name) ?? randomHex();
  browserStorage.set(name, key);
  return { key, forget: () => browserStorage.delete(name) };
}

/** Whether a failed request was judged and refused. After any other failure it may have taken effect, now or earlier. */
export const wasRefused = ({ status }) => status >= 400 && status < 500 && ![403, 408, 429].includes(status);

/** A short hash of a body, which may hold whole data files. A page served over plain HTTP has no `crypto.subtle`. */
function checksum(text) {
  return [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) | 0, 0);
}
