// What arena_server/viewer/player/ sends a person's page. Tiles and ids are the side's own, as a model has them.

import type { Reel } from "../film/format.js";
import type { Battlefield, Side } from "../types.js";

export type Tile = [x: number, y: number];
/** An order as a model would write it. Its first key is its verb. */
// biome-ignore lint/suspicious/noExplicitAny: each verb has keys of its own, and the arena checks them.
export type GivenOrder = Record<string, any>;
/** A row of one of the briefing's tables, by heading. */
export type Facts = Record<string, string>;

export interface Abilities {
  buildable: boolean;
  makes: string[];
  needs: string[];
  buildTicks: number;
  anchors: boolean;
  liftedBy: number;
  facts: Facts;
}

/** What never changes in a battle. */
export interface Setup {
  side: Side;
  battlefield: Battlefield;
  grain: number;
  stride: number;
  /** Ticks in a round. */
  round: number;
  maxTicks: number;
  /** Seconds of wall time after which a round closes. */
  clock: number | null;
  seats: { name: string; kind: string }[];
  drill: { name: string; goal: string; points: string; terms: string } | null;
  openRadio: boolean;
  /** The verbs that this battle has, each with its keys. */
  orders: Record<string, string[]>;
  kinds: Record<string, Abilities>;
  damage: Record<string, Record<string, number>>;
  calldowns: Record<string, { meter: number; radius: number; facts: Facts }>;
  openers: Record<string, { adds: string[]; scrap: number }>;
  /** By heading, paragraphs and tables. */
  rulebook: Record<string, (string | string[][])[]>;
}

/** One of the side's things, after this round's orders so far. */
export interface Own {
  id: number;
  kind: string;
  order: string;
  doing: string;
  goal: Tile | null;
  anchored: boolean;
  cargo: number[];
  lifters: number[];
  queue: string[];
  /** Ticks until the first in the queue, or null if that has not been started. */
  readyIn: number | null;
  /** The kinds on repeat that it may be given to make. */
  repeats: string[];
  rally: Tile | null;
}

export interface DraftLine {
  name: string;
  order: GivenOrder;
  ok: boolean;
  message: string;
}

/** Why no round can be played for now. */
export type Delay = "retrying" | "cap" | "paused" | "stopped";

export interface State {
  stamp: string;
  /** Sent to a page that has no reel yet. */
  setup?: Setup;
  reels: Reel[];
  /** The server cannot go on from the reels that the page has. */
  reload: boolean;
  round: number;
  /** The side has yet to end this round. */
  open: boolean;
  end: { winner: Side | null; why: string } | null;
  /** Of a drill that is over: from 0 to 100, and in words. */
  score: number | null;
  result: string | null;
  delay: Delay | null;
  /** Until the clock closes the round, if there is one. */
  secondsLeft: number | null;
  /** What is left after this round's orders, and the scrap that they cost. */
  scrap: number;
  meter: number;
  spent: number;
  enemyOpener: string | null;
  own: Own[];
  sites: { kind: string; at: Tile | null; readyIn: number }[];
  repeats: string[];
  /** What was ordered beside a repeat without the scrap for it, and will be paid for first. */
  savings: string[];
  /** `why` is empty for what can be ordered now. What is locked needs another building first. */
  menu: Record<string, { price: number; why: string; locked: boolean }>;
  calldowns: Record<string, { from: number; why: string }>;
  fields: { x: number; y: number; left: number }[];
  orders: DraftLine[];
  news: [tick: number, text: string][];
  /** What would have woken a `wait`. */
  alerts: string[];
  heard: string;
}
