import * as buildings from './buildings.js';
import * as creatures from './creatures.js';
import * as gear from './gear.js';
import type { Pen } from './pen.js';
import * as props from './props.js';
import * as things from './things.js';

export interface Shape {
  paint: (pen: Pen, stance: creatures.Stance) => void;
  /** A creature walks, a building or a prop stands, an item hovers and a missile points the way that it flies. */
  motion: 'walks' | 'stands' | 'hovers' | 'points';
  /** From the feet to the top of the head, in the units that it is painted in. */
  height: number;
  /** What it holds for close and for ranged attacks. It carries `rests` until it has made either. */
  close?: things.Tool;
  ranged?: things.Tool;
  rests?: things.Tool;
}

/** The values of `shape` in a `client` table. docs/clients/browser.md lists them. */
export const SHAPES = {
  warrior: {
    paint: creatures.warrior,
    motion: 'walks',
    height: 104,
    close: 'sword',
    ranged: 'bow',
    rests: 'sword',
  },
  lancer: {
    paint: creatures.lancer,
    motion: 'walks',
    height: 100,
    close: 'spear',
    ranged: 'bow',
    rests: 'spear',
  },
  bowman: {
    paint: creatures.bowman,
    motion: 'walks',
    height: 99,
    close: 'sword',
    ranged: 'bow',
    rests: 'bow',
  },
  gunner: { paint: creatures.gunner, motion: 'walks', height: 96, close: 'gun', ranged: 'gun', rests: 'gun' },
  cloak: { paint: creatures.cloak, motion: 'walks', height: 99, ranged: 'bow' },
  bones: { paint: creatures.bones, motion: 'walks', height: 94, close: 'sword', ranged: 'bow' },
  giant: { paint: creatures.giant, motion: 'walks', height: 93, close: 'club', rests: 'club' },
  monarch: {
    paint: creatures.monarch,
    motion: 'walks',
    height: 108,
    close: 'hammer',
    ranged: 'hammer',
    rests: 'hammer',
  },
  machine: { paint: creatures.machine, motion: 'walks', height: 103, close: 'hammer', ranged: 'gun' },
  beast: { paint: creatures.beast, motion: 'walks', height: 80 },
  tusker: { paint: creatures.tusker, motion: 'walks', height: 78 },
  hare: { paint: creatures.hare, motion: 'walks', height: 80 },
  dragon: { paint: creatures.dragon, motion: 'walks', height: 97 },
  blob: { paint: creatures.blob, motion: 'walks', height: 72 },
  tower: { paint: buildings.tower, motion: 'stands', height: 110 },
  hall: { paint: buildings.hall, motion: 'stands', height: 96 },
  shrine: { paint: buildings.shrine, motion: 'stands', height: 98 },
  stone: { paint: props.stone, motion: 'stands', height: 80 },
  lever: { paint: props.lever, motion: 'stands', height: 73 },
  chest: { paint: props.chest, motion: 'stands', height: 60 },
  stall: { paint: props.stall, motion: 'stands', height: 96 },
  campfire: { paint: props.campfire, motion: 'stands', height: 78 },
  gem: { paint: things.gem, motion: 'hovers', height: 80 },
  coin: { paint: things.coin, motion: 'hovers', height: 52 },
  bag: { paint: things.bag, motion: 'hovers', height: 65 },
  flask: { paint: things.flask, motion: 'hovers', height: 71 },
  loaf: { paint: things.loaf, motion: 'hovers', height: 42 },
  fruit: { paint: things.fruit, motion: 'hovers', height: 62 },
  kit: { paint: things.kit, motion: 'hovers', height: 56 },
  token: { paint: gear.token, motion: 'hovers', height: 60 },
  sword: { paint: gear.sword, motion: 'hovers', height: 71 },
  bow: { paint: gear.bow, motion: 'hovers', height: 69 },
  staff: { paint: gear.staff, motion: 'hovers', height: 69 },
  shield: { paint: gear.shield, motion: 'hovers', height: 68 },
  armour: { paint: gear.armour, motion: 'hovers', height: 64 },
  helmet: { paint: gear.helmet, motion: 'hovers', height: 60 },
  boots: { paint: gear.boots, motion: 'hovers', height: 60 },
  ring: { paint: gear.ring, motion: 'hovers', height: 60 },
  key: { paint: gear.key, motion: 'hovers', height: 62 },
  scroll: { paint: gear.scroll, motion: 'hovers', height: 62 },
  pelt: { paint: gear.pelt, motion: 'hovers', height: 66 },
  fang: { paint: gear.fang, motion: 'hovers', height: 62 },
  meat: { paint: gear.meat, motion: 'hovers', height: 59 },
  herb: { paint: gear.herb, motion: 'hovers', height: 70 },
  arrow: { paint: things.arrow, motion: 'points', height: 50 },
  orb: { paint: things.orb, motion: 'points', height: 60 },
} satisfies Record<string, Shape>;

export type ShapeName = keyof typeof SHAPES;

export function isShapeName(value: unknown): value is ShapeName {
  return typeof value === 'string' && Object.hasOwn(SHAPES, value);
}
