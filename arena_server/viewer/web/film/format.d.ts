// The film as arena_server/viewer/film/ writes it. It is made afresh from the record, so it has no version.
// A row of a reel starts with its tick. Places are in true coordinates, in grains of a tile.

import type { Battlefield, Point, Side } from "../types.js";

export interface Usage {
  input: number;
  cached: number;
  output: number;
  cost: number | null;
  seconds: number;
  responses: number;
}

export interface Seat {
  name: string;
  fullName: string;
  kind: "ai" | "scripted" | "bot" | "py" | "seat" | "model" | "human";
  opener: string | null;
  usage: Usage;
  /** In words. */
  cost: string;
  orders: number;
  refused: number;
  faults: number;
}

export interface Standing {
  army: number;
  scrap: number;
  income: number;
  units: Record<string, number>;
  buildings: number;
  uplinks: number;
  hq: number;
}

/** What can be said of the battle so far without replaying it. */
export interface Header {
  battlefield: Battlefield;
  /** On a player's page, the side in whose frame the places are. */
  frame?: Side;
  grain: number;
  /** Ticks between two rows of `moves`. */
  stride: number;
  mutators: string[];
  seed: string;
  round: number;
  tick: number;
  /** `why` is a clause, such as "red resigned". `verdict` heads the report of what is no win or draw. */
  end: { winner: Side | null; reason: string; why: string; verdict?: string } | null;
  /** Of a drill. */
  goal: string | null;
  seats: [Seat, Seat];
  timeline: [tick: number, blue: Standing, red: Standing][];
  radio: [tick: number, side: Side, text: string][];
}

export interface Order {
  verb: string;
  /** For the map, and in full for the panel. */
  label: string;
  text: string;
  ok: boolean;
  result: string;
  from: Point | null;
  to: Point | null;
}

/** One side's round. */
export interface Turn {
  round: number;
  side: Side;
  orders: Order[];
  /** It was played in the battle that this one branched from. */
  inherited: boolean;
  /** In words. */
  cost: string;
  /** Of the side's rounds up to this one. */
  total: { tokens: number; cost: string };
  /** As it is in the record. */
  entry: {
    notes: string;
    radio: string;
    wait: number;
    faults: string[];
    usage: Usage | null;
    output: string;
  };
}

export interface Highlight {
  tick: number;
  until: number;
  kind: string;
  side: Side | null;
  text: string;
}

/** Blue's win chance, from 0 to 1, every ten seconds. */
export type Chance = [tick: number, blue: number][];

/** What `review` has stored beside the record. */
export interface Review {
  verdict: string;
  /** Worst first. */
  mistakes: { tick: number; side: Side; heading: string; text: string; facts: [string, string][] }[];
  habits: [label: string, blue: string, red: string, usual: string][];
}

export type Memory = [key: number, id: number, kind: number, x: number, y: number, health: number];
export type Funds = [scrap: number, income: number, meter: number];
export type Score = [hq: number, army: number];
/** Passengers are counted. The most numerous kind comes first. */
export type Forces = [kind: string, count: number][];

/** One side's totals, as far as the film goes. */
export interface Losses {
  units: number;
  buildings: number;
  scrap: number;
  byKind: [kind: string, fielded: number, lost: number][];
}

export interface Reel {
  until: number;
  born: [tick: number, key: number, id: number, kind: number, x: number, y: number][];
  gone: [tick: number, key: number, x: number, y: number, died: number][];
  /** Then key, dx and dy for each thing that moved. */
  moves: [tick: number, ...steps: number[]][];
  /** The bits of `flags` are listed in life.js. */
  states: [tick: number, key: number, health: number, rank: number, flags: number][];
  doing: [tick: number, key: number, text: string][];
  /** The things that came into the enemy's sight, or left it. */
  seen: [tick: number, ...keys: number[]][];
  /** The number that the enemy calls a thing by, from when it first sees it. */
  aliases: [tick: number, key: number, id: number][];
  /** Runs of tiles that changed: how many to skip and how many to turn over, by turns. */
  sight: [tick: number, side: Side, ...runs: number[]][];
  /** As a side remembers it, or with `who` 2 as it is. */
  ore: [tick: number, who: number, tile: number, level: number][];
  memories: [tick: number, side: Side, buildings: Memory[]][];
  shots: [tick: number, shooter: number, victim: number, damage: string][];
  shells: [tick: number, side: Side, lands: number, x: number, y: number, toX: number, toY: number][];
  blasts: [tick: number, side: Side, cause: string, x: number, y: number, radius: number][];
  strikes: [tick: number, side: Side, lands: number, name: string, x: number, y: number, radius: number][];
  drops: [tick: number, drops: [x: number, y: number, prize: string, announced: number, lands: number][]][];
  uplinks: [tick: number, uplinks: [owner: Side | null, bar: number, contested: boolean][]][];
  funds: [tick: number, blue: Funds, red: Funds][];
  building: [tick: number, side: Side, kinds: string[]][];
  standings: [tick: number, side: Side, score: Score][];
  forces: [tick: number, side: Side, forces: Forces][];
  turns: [tick: number, turn: Turn][];
}

/** One instalment of a film. */
export interface Delivery {
  /** Sent alone, by a server that cannot go on with the reels that the page has. */
  reload?: true;
  /** Names the state of the record. The header is left out for a page that already has it. */
  stamp: string;
  header?: Header;
  reels: Reel[];
  /** Sent with the last reel so far. */
  chronicle?: Highlight[];
  losses?: Losses[];
  chance?: Chance;
  /** These three are sent with the header. */
  review?: Review | null;
  /** A review is being made, which the page will have if it is loaded again. */
  reviewing?: true;
  refusals?: [tick: number, side: Side, count: number][];
  /** A sentence, if the win chance was not fitted on battles like this one. */
  uncalibrated?: string | null;
  /** The first tick at which the replay's hashes were not the record's. */
  diverged: number | null;
  /** The film has reached the record's last tick. */
  caughtUp: boolean;
  /** Some process is playing the battle now. */
  live: boolean;
  /** By side, the seconds for which it has been thinking. */
  thinking: [number | null, number | null];
}
