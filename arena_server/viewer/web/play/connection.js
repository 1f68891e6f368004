/** @import { Delay } from "./protocol.js" */

const RETRY_MILLISECONDS = 1000;

/** The server understood, and will never do it. */
export class Rejection extends Error {}

/** Calls to the server. Each is harmless to repeat, so each is sent until it is answered. */
export class Connection {
  /** Why nothing gets through just now. @type {Delay | null} */
  trouble = null;
  onTrouble = () => {};
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {string} name @param {object} body */
  async call(name, body) {
    for (;;) {
      const answer = await this.#attempt(name, body);
      const trouble = answer ? (answer.stopped ?? null) : (this.trouble ?? "stopped");
      if (trouble !== this.trouble) {
        this.trouble = trouble;
        this.onTrouble();
      }
      if (!trouble) return answer;
      await new Promise((wake) => setTimeout(wake, RETRY_MILLISECONDS));
    }
  }

  /** As `call`, but after all that were sent this way before it. @param {string} name @param {object} body */
  send(name, body) {
    const answer = this.#last.then(() => this.call(name, body));
    this.#last = answer.catch(() => null);
    return answer;
  }

  /** @param {string} name @param {object} body */
  async #attempt(name, body) {
    const response = await fetch(name, { method: "POST", body: JSON.stringify(body) }).catch(() => null);
    // A 404 may be a tunnel's own, or come from a server that has yet to take the battle up again.
    if (response && [400, 403, 413].includes(response.status)) throw new Rejection(await response.text());
    return response?.ok ? response.json().catch(() => null) : null;
  }
}
