// What the app hands the scene, and what the scene offers the app.
//
// Everything is in true coordinates, which are blue's frame: tiles, x to the right and y down, with tile
// (3, 4) covering 3..4 by 4..5. A position is always a centre. A heading is Math.atan2(dy, dx).
// A Moment is a pure function of the playhead, and every effect carries its own age, so a scene needs no
// memory of earlier moments: seeking, pausing and filming all draw the same picture.

import type { Camera } from "./scene/camera.js";
import type { Labels } from "./scene/overlay/label.js";
import type { Frame } from "./scene/show/frame.js";
import type { Placed } from "./scene/show/places.js";

/** 0 is blue and 1 is red. */
export type Side = 0 | 1;

export interface Point {
  x: number;
  y: number;
}

export interface Weapon {
  /** kinetic, cannon, flak, missile, explosive, bomb, laser or precision; custom rules may add others. */
  damage: string;
  hits: ("ground" | "air")[];
  range: number;
  splash: number;
}

/** Custom rules may add kinds, so an unknown name must get a fitting shape from its traits. */
export interface Kind {
  name: string;
  building: boolean;
  /** A building's footprint in tiles; 1 for a unit. */
  size: number;
  /** null for a building. */
  moves: "tracks" | "hover" | "foot" | "air" | null;
  armour: string;
  cost: number;
  hp: number;
  sight: number;
  weapons: Weapon[];
  vital: boolean;
  inArmy: boolean;
  mines: boolean;
  repairs: boolean;
  carries: number;
}

export interface Terrain {
  name: string;
  /** Speeds in percent; 0 is impassable. */
  tracks: number;
  hover: number;
  foot: number;
  conceals: boolean;
  /** What a tile holds at the start; 0 unless it is a field. */
  ore: number;
}

/** What never changes in a battle. */
export interface Battlefield {
  /** The map's name, which picks the biome: `~` is lava on ashlands. Any name can occur. */
  name: string;
  width: number;
  height: number;
  rows: string[];
  terrain: Record<string, Terrain>;
  kinds: Kind[];
  /** The centre of each side's start. */
  starts: [Point, Point];
  /** The centre of each 2x2 Uplink. */
  uplinks: Point[];
  uplinkRadius: number;
}

/** A unit or a building. Passengers are not on the field, so they are not listed. */
export interface Thing extends Point {
  /** Unique across both sides, and the same all battle. */
  key: number;
  /** The number that its owner calls it by, or through the enemy's eyes the enemy's number for it. */
  id: number;
  side: Side;
  kind: Kind;
  /** 0 to 1. */
  health: number;
  rank: number;
  /** Where its body points. */
  heading: number;
  /** Where its weapon points: at its last target, else along its heading. */
  aim: number;
  moving: boolean;
  /** Seconds since it appeared; large for what was there at the start. */
  age: number;
  /** An aircraft, or lifted. */
  flying: boolean;
  anchored: boolean;
  stunned: boolean;
  /** A harvester at work on a field. */
  mining: boolean;
  /** A harvester with ore aboard, or a carrier with passengers. */
  laden: boolean;
  /** An enemy building that the watched side remembers but does not see. */
  remembered: boolean;
}

/** A direct shot, or a mender's beam (`damage` is "repair"). Listed for 0.6 s. */
export interface Shot {
  side: Side;
  damage: string;
  from: Point;
  to: Point;
  fromAir: boolean;
  toAir: boolean;
  age: number;
}

/** A shell in flight. A Blast follows it. */
export interface Shell {
  side: Side;
  from: Point;
  to: Point;
  /** 0 to 1. */
  progress: number;
}

/** Splash damage, or a calldown landing. Listed for 2 s. */
export interface Blast extends Point {
  side: Side;
  /** "splash", or the calldown's name: emp, barrage, droppod, hammer. */
  cause: string;
  radius: number;
  age: number;
}

/** Listed for 20 s: an explosion, and then a wreck or a scorch mark. */
export interface Death extends Point {
  key: number;
  side: Side;
  kind: Kind;
  flying: boolean;
  age: number;
}

/** The warning of a calldown. */
export interface Strike extends Point {
  side: Side;
  name: string;
  radius: number;
  /** 0 when called, 1 as it lands. */
  progress: number;
  secondsLeft: number;
}

export interface Drop extends Point {
  /** scrap, rank, repairs or meter. */
  prize: string;
  /** 0 when announced, 1 once it is on the ground. */
  progress: number;
}

export interface UplinkState {
  owner: Side | null;
  /** From -1, all red's, to 1, all blue's. */
  bar: number;
  contested: boolean;
}

/** An order of the round being played. */
export interface Marker {
  side: Side;
  /** move, attack_move, attack, harvest, rally, build, calldown, unload... */
  verb: string;
  /** The middle of the units that were told, if there were any. */
  from: Point | null;
  to: Point;
  refused: boolean;
  /** A few words to put beside it. Text, never markup. */
  label: string;
  /** 0 at the start of the round and 1 at its end. */
  progress: number;
  /** The pointer is on this order in a mind's panel. */
  highlighted: boolean;
}

export interface Moment {
  /** Game time. Use it for all idle animation, never the wall clock. */
  seconds: number;
  /** Whose eyes these are. Through a side's eyes, the lists hold only what that side saw or remembered. */
  eyes: Side | null;
  /** By y * width + x: 1 in sight, 0 in fog. null without fog. The same array for as long as it is unchanged. */
  sight: Uint8Array | null;
  /** By y * width + x: the ore left, from 0 (dry, or no field) to 255 (full). The same array while unchanged. */
  ore: Uint8Array;
  things: Thing[];
  shots: Shot[];
  shells: Shell[];
  blasts: Blast[];
  deaths: Death[];
  strikes: Strike[];
  drops: Drop[];
  /** In the order of Battlefield.uplinks. */
  uplinks: UplinkState[];
  markers: Marker[];
  /** The key of the thing whose details are open. */
  selected: number | null;
  /** The keys of the things that a player has selected. */
  group?: Set<number>;
}

/** What a player's page adds to the scene. The mouse's left button is then left to it. */
export interface SceneTools {
  attach(surface: HTMLElement, camera: Camera): void;
  /** A tap, or a click with another button. */
  clicked(pixel: Point, event: PointerEvent): void;
  /** A press on the minimap. Returns false to let the camera go there. */
  pressedMinimap(point: Point, event: PointerEvent): boolean;
  /** Adds to each frame, and then draws over it. */
  show(frame: Frame, placed: Placed[]): void;
  overlay(labels: Labels, camera: Camera): void;
}

export interface SceneOptions {
  /** The scene fills this with its canvases, and follows its size. */
  stage: HTMLElement;
  /** The same for the minimap. The app places and frames it. */
  minimap: HTMLElement;
  battlefield: Battlefield;
  /** Use the 2D canvas even where 3D would work. */
  flat: boolean;
  /** A click or tap on a thing, or on nothing. */
  onPick(key: number | null): void;
  /** The user moved the camera with a pointer, so it has stopped following the action. */
  onSteer(): void;
  /** The picture is stale (a drag, a resize): the app will call `draw` on the next frame. */
  onStale(): void;
  tools?: SceneTools;
}

/** Made by `await createScene(options)` of scene/scene.js. The app owns the frame loop and the keyboard. */
export interface Scene {
  /** Why the picture is 2D, or null if it is 3D. */
  readonly flatBecause: "asked" | "no-bundle" | "no-webgl" | null;
  /**
   * Draws the field and the minimap. `elapsed` is the seconds since the last draw, for easing the camera;
   * Infinity puts it where it is heading at once. Returns true while the camera is still on its way.
   */
  draw(moment: Moment, elapsed: number): boolean;
  /** Whether the camera follows the action by itself. It does at first. */
  follow(on: boolean): void;
  /** The next five stop following. */
  lookAt(point: Point): void;
  /** Shows the whole map, unturned. */
  overview(): void;
  /** By shares of the screen's width and height. */
  pan(right: number, down: number): void;
  /** Above 1 moves closer. */
  zoom(factor: number): void;
  turn(radians: number): void;
  /** Where a point on the ground is, in CSS pixels from the stage's top left. */
  project(point: Point): Point;
  /** Of the last draw; 0 in 2D. */
  drawCalls(): number;
  /** Takes the size of the stage now, ahead of its observer. */
  measure(): void;
  dispose(): void;
}
