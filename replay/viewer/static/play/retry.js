// Repeats requests that got no answer, and waits for a worker to run a queued command.

const PAUSE_MS = 1000;
const ATTEMPTS = 6;

const pause = () => new Promise((resume) => setTimeout(resume, PAUSE_MS));

/** Whether a request failed on its way, or at a proxy, a full queue or the store, and so was not judged. */
const unanswered = (error) => !error.status || [429, 502, 503, 504].includes(error.status);

/** Make a request that is safe to repeat. `tell` is given a sentence for the player whenever there is a delay. */
export async function retrying(request, { tell, attempts = ATTEMPTS }) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await request();
    } catch (error) {
      if (!unanswered(error) || attempt >= attempts) throw error;
    }
    tell?.("The server is not answering. Trying again…");
    await pause();
  }
}

/** The final answer to a command, with any tokens that only its 202 gave. `ask` requests the 202's Location. */
export async function settled(first, ask, tell) {
  let answer = first;
  while (answer.pending) {
    tell?.(answer.detail);
    await pause();
    answer = await retrying(() => ask(first.location), { tell, attempts: Infinity });
  }
  return { ...first, ...answer, pending: false };
}
