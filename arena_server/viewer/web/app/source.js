/** @import { Delivery } from "../film/format.js" */

/**
 * Where a film comes from.
 * @typedef {object} Source
 * @property {(reel: number, stamp: string) => Promise<Delivery>} deliver the reels from this one on
 * @property {(round: number) => Promise<string[]>} reasoning by side
 * @property {() => Promise<void>} [keep] fetches what is left, so that the page can outlive its server
 */

/** The server answered, with a sentence for the user. */
export class Refusal extends Error {}

/** @param {string} address @param {RequestInit} [request] */
export async function ask(address, request) {
  const response = await fetch(address, request);
  if (!response.ok) throw new Refusal(await response.text());
  const answer = await response.json();
  if (answer.refusal) throw new Refusal(answer.refusal);
  return answer;
}

/** @returns {Source} */
function served() {
  /** @type {Record<number, string[]> | null} */
  let kept = null;
  return {
    deliver: (reel, stamp) => ask(`film?${new URLSearchParams({ reel: String(reel), stamp })}`),
    reasoning: async (round) => (kept ?? (await ask(`reasoning?round=${round}`)))[round] ?? [],
    async keep() {
      kept = await ask("reasoning").catch(() => null);
    },
  };
}

/** @param {string} packed gzipped JSON in base 64 @returns {Promise<Source>} */
async function embedded(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { film, reasoning } = await new Response(stream).json();
  return { deliver: async () => film, reasoning: async (round) => reasoning[round] ?? [] };
}

/** The film that the page holds, or else that of the server it came from. */
export async function findSource() {
  const packed = document.getElementById("film")?.textContent;
  return packed ? embedded(packed) : served();
}
