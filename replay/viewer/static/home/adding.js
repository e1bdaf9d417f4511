// What starting a game and uploading one share: the operator's key, the wait for a worker, and the faults.

import { byId, element, fill } from "../core/dom.js";
import { finalAnswer, requestOnce } from "../core/api.js";

const keyInput = element("input", { id: "key", type: "password", autocomplete: "off" });

/** Show the field for the operator's key, if this server wants one. */
export function askForKey({ needs_key: needed }, onchange = null) {
  const help = element("small", {}, "This server asks for it before it starts a game or takes a file.");
  const label = element("label", { className: "sheet field" }, element("span", {}, "The operator’s key"), keyInput, help);
  keyInput.onchange = onchange;
  fill(byId("operator"), element("h2", {}, "Key"), label).hidden = !needed;
}

function faultView({ file, row, column, message }) {
  const where = [file, row && `row ${row}`, column && `column ${column}`].filter(Boolean).join(", ");
  return element("li", {}, where && element("b", {}, `${where}: `), message);
}

export function problemView({ problem = {}, message }) {
  if (problem.code === "bad-create-key") return "This server needs its operator’s key. Enter the right one above.";
  if (problem.faults) return element("ul", {}, problem.faults.map(faultView));
  // `titled` names options as the form does, and not by their ids.
  return problem.titled ?? message;
}

export function keyHeader() {
  const key = keyInput.value.trim();
  return key ? { "X-Staffride-Key": key } : {};
}

/**
 * Post the body that `prepare` makes, and resolve with the answer, or with nothing once `message` says what is wrong.
 * `hold` is given the tokens as soon as they come, which for a queued command is before it is applied.
 * `token` goes with the request, and `refused` is given any error once it has been told.
 */
export async function add(path, prepare, message, hold, { token, refused } = {}) {
  if (message.ariaBusy === "true") return;
  const tell = (said) => fill(message, said);
  message.ariaBusy = "true";
  tell("Working…");
  try {
    const first = await requestOnce(path, { body: await prepare(), headers: keyHeader(), token, tell }, hold);
    const answer = await finalAnswer(first, first.spectator, tell);
    tell();
    return answer;
  } catch (error) {
    tell(problemView(error));
    message.scrollIntoView({ block: "nearest" });
    refused?.(error);
  } finally {
    message.ariaBusy = "false";
  }
}
