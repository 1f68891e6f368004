import { DARK, GOLD, MENDING, rgb, STATIC, TEAM_LIGHTS, TEAMS, WHITE } from "../palette.js";
import { plain, shining } from "./frame.js";

export const TINTS = {
  glare: shining(WHITE),
  fire: shining(rgb(0xff6410)),
  static: shining(STATIC),
  crystal: shining(rgb(0xa050ff)),
  white: plain(WHITE),
  spark: plain(rgb(0xfff0a8)),
  flame: plain(rgb(0xffa62e)),
  ember: plain(rgb(0xe8481a)),
  gold: plain(GOLD),
  mending: plain(MENDING),
  arc: plain(STATIC),
  soot: plain(rgb(0x17130f)),
  smoke: plain(rgb(0x34322f)),
  steam: plain(rgb(0xe9e9e6)),
  dust: plain(rgb(0xd9cba8)),
  shade: plain(DARK),
};

export const TEAM_TINTS = TEAMS.map(plain);
export const TEAM_LIGHT_TINTS = TEAM_LIGHTS.map(plain);
export const TEAM_GLOWS = TEAMS.map(shining);
