// Pictures: showing those in the commentary, and making a file small enough to send.

import { element } from "../core/dom.js";
import { button } from "../play/widgets.js";
import { gameFile, offline } from "../core/api.js";

export const MEDIA_TYPES = ["image/png", "image/jpeg", "image/webp"];
/** In pixels. The server keeps no more, so a larger photograph is not worth sending whole. */
const LONGEST_SIDE = 1600;
const QUALITY = 0.9;

/** The fetched pictures' URLs. The key is the whole remark, since an edit may change the picture and keep the number. */
const sources = new Map();

export function pictureView(remark) {
  const alt = remark.data.caption || "A picture with no caption";
  const image = element("img", { alt });
  const view = element("button", { className: "picture", title: "Enlarge", onclick: () => enlarge(image) }, image);
  sourceOf(remark).then(
    (source) => (image.src = source),
    ({ message }) => view.replaceWith(element("p", {}, message)),
  );
  return view;
}

function enlarge({ src, alt }) {
  const close = button("Close", () => dialog.close());
  const properties = { id: "enlarged", ariaLabel: alt, onclose: () => dialog.remove() };
  const dialog = element("dialog", properties, element("img", { src, alt }), close);
  document.body.appendChild(dialog).showModal();
}

async function sourceOf(remark) {
  if (offline) return remark.data.url;
  const key = JSON.stringify(remark);
  if (!sources.has(key)) sources.set(key, URL.createObjectURL(await fetched(remark.data.url)));
  return sources.get(key);
}

/** Fetch a picture with the token that a private game needs, which an image's `src` would not send. */
function fetched(url) {
  return gameFile(url.slice(url.indexOf("/commentary/")));
}

/** A file as the `content` and `media_type` of a picture. */
export async function encoded(file) {
  const image = MEDIA_TYPES.includes(file.type) && (await createImageBitmap(file).catch(() => null));
  if (!image) throw new Error(`${file.name} is not a PNG, JPEG or WebP that can be read. Save it as one, and try again.`);
  const longest = Math.max(image.width, image.height);
  const fitted = longest <= LONGEST_SIDE ? file : await scaled(image, LONGEST_SIDE / longest);
  return { content: await base64(fitted), media_type: fitted.type };
}

/** A chosen file in a form that the browser can store, or null if it is no picture. Saving it will say why. */
export async function storable(file) {
  return encoded(file).then(
    (picture) => ({ ...picture, name: file.name }),
    () => null,
  );
}

/** What `storable` gave, as the `files` of an input. */
export function fileOf({ content, media_type: type, name }) {
  const transfer = new DataTransfer();
  transfer.items.add(new File([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], name, { type }));
  return transfer.files;
}

function scaled(image, scale) {
  const [width, height] = [image.width, image.height].map((side) => Math.max(Math.round(side * scale), 1));
  const canvas = element("canvas", { width, height });
  // JPEG has no transparency, and would turn it black.
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY));
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const onload = ({ target }) => resolve(target.result.split(",")[1]);
    Object.assign(new FileReader(), { onload, onerror: ({ target }) => reject(target.error) }).readAsDataURL(blob);
  });
}
