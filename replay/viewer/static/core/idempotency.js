// Idempotency keys. Sent again with its request, a key gets working tokens, so it is as secret as they are.

import { browserShelf } from "./storage.js";

// Not `randomUUID`, which a page served over plain HTTP lacks.
export function randomHex(bytes = 24) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The key for posting `body` to `path` with `token`. It is the same after a reload, until `forget` is called. */
export function keptKey(path, { body, token }) {
  const told = body instanceof File ? [body.name, body.size, body.lastModified] : body;
  const name = `key:${path}:${checksum(JSON.stringify([told, token]))}`;
  const key = browserShelf.get(name) ?? randomHex();
  browserShelf.set(name, key);
  return { key, forget: () => browserShelf.delete(name) };
}

/** Whether a failed request was judged and refused. After any other failure it may have taken effect, now or earlier. */
export const wasRefused = ({ status }) => status >= 400 && status < 500 && ![403, 408, 429].includes(status);

// A body can hold whole data files, and a page served over plain HTTP has no `crypto.subtle`.
function checksum(text) {
  return [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) | 0, 0);
}
