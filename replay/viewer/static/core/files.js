// Files to send and to save. They are sent as bytes, since only the server decodes text.

import { element } from "./dom.js";

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Each file's bytes in base64, by its name: a request's `data_base64`. */
export async function encodedFiles(files) {
  return Object.fromEntries(await Promise.all([...files].map(async (file) => [file.name, await base64Of(file)])));
}

export function save(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  URL.revokeObjectURL(href);
}
