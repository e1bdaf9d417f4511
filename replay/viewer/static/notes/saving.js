// Saves and withdraws remarks. A repeated save stores one remark, and none overwrites text that the writer has not seen.

import { element } from "../core/dom.js";
import { randomHex } from "../core/idempotency.js";
import { applied } from "../play/send.js";
import { gameRequest } from "../core/api.js";
import { isPlaced } from "../core/timeline.js";
import { remarkView } from "./remarks.js";

const CHANGED = "Not saved: this was changed elsewhere, and now reads as below. Save again to put yours in its place.";
const GONE = "Not saved: this was withdrawn or made private elsewhere. Save again to add yours as a new entry.";
const NOT_WITHDRAWN = "Not withdrawn: this was changed elsewhere, and now reads as below.";

const conflict = (message, remark) => Object.assign(new Error(message), { remark });

/** Why a save or a withdrawal failed, with the newer text if that was the cause. */
export const failureView = ({ message, remark }) => [element("strong", {}, message), remark && remarkView(remark)];

/** Save `content` as the remark that the `Unsaved` is a draft of. On a failure the draft is kept. */
export async function saveRemark(unsaved, content) {
  const { remark } = unsaved;
  const body = { ...content, ...(remark ? { replaces: remark.number, revision: remark.revision } : { revision: 0 }) };
  const earlier = unsaved.sent.filter((sent) => JSON.stringify(sent) !== JSON.stringify(withPicture(body, undefined)));
  unsaved.keep({ sent: [...earlier, withPicture(body, undefined)] });
  try {
    await applied(await post(unsaved.key, body));
    unsaved.forget();
  } catch (error) {
    if (isKeyReused(error)) {
      // An earlier save arrived though its answer did not, and the words have changed since. These are an edit of it.
      const bodies = earlier.map((sent) => withPicture(sent, body.data.content));
      rebase(unsaved, (await savedUnder(unsaved.key, bodies)) ?? remark);
      return saveRemark(unsaved, content);
    }
    if (error.problem?.code !== "stale") throw error;
    const now = error.problem.remark;
    rebase(unsaved, now);
    throw conflict(now ? CHANGED : GONE, now);
  }
}

export async function withdrawRemark(remark) {
  try {
    await applied(await gameRequest(`/commentary/${remark.number}?revision=${remark.revision}`, { method: "DELETE" }));
  } catch (error) {
    if (error.problem?.code !== "stale") throw error;
    // Without a `remark`, it has been withdrawn already.
    if (error.problem.remark) throw conflict(NOT_WITHDRAWN, error.problem.remark);
  }
}

/** Of an author's `remarks`, the one that `content` would supersede: a report has one title, one conclusion and so on. */
export function supersededBy(content, remarks) {
  const place = ({ kind, data, private: secret }) => String([kind, data.id, secret]);
  return remarks.findLast((remark) => !isPlaced(remark) && place(remark) === place(content));
}

function rebase(unsaved, remark) {
  unsaved.keep({ remark, key: randomHex(), sent: [] });
}

/** The remark that one of `bodies` made. The key is spent, so sending them again stores nothing. */
async function savedUnder(key, bodies) {
  for (const body of bodies) {
    try {
      let answer;
      // The answer to a queued command does not hold the remark.
      while ((answer = await post(key, body)).pending) await applied(answer);
      return answer;
    } catch (error) {
      if (!isKeyReused(error)) throw error;
    }
  }
  return undefined;
}

const post = (key, body) => gameRequest("/commentary", { body, headers: { "Idempotency-Key": key } });

const isKeyReused = ({ problem }) => problem?.code === "key-reused";

/** `body` with another picture, or none. Sent requests are stored without theirs, which would fill the storage. */
const withPicture = (body, content) => ({ ...body, data: { ...body.data, content } });
