import { rgb } from "../palette.js";

/** @import { Paint } from "./solids.js" */

/** @type {(hex: number) => Paint} */
export const matt = (hex) => ({ colour: rgb(hex) });

/** @type {(hex: number) => Paint} */
export const lit = (hex) => ({ colour: rgb(hex), glows: true });

/** @type {Paint} */
export const TEAM = { colour: rgb(0xffffff), team: true };
/** @type {Paint} */
export const TEAM_DARK = { colour: rgb(0xa8a8b0), team: true };
/** @type {Paint} */
export const TEAM_LAMP = { colour: rgb(0xffffff), team: true, glows: true };

export const ARMOUR = matt(0xeceff3);
export const STEEL = matt(0xa3adba);
export const IRON = matt(0x59626f);
export const RUBBER = matt(0x2b3038);
export const CONCRETE = matt(0x8b9099);
export const HAZARD = matt(0xffc933);
export const GLASS = matt(0x16304a);
export const LAMP = lit(0xffe9a8);
export const PLASMA = lit(0x9df3ff);
export const MEDIC = lit(0x4dffa6);
