// Pickups stand on (0, 0) like creatures. Missiles and tools are drawn round (0, 0) and point right.
import { GOLD, INK, shade, WHITE } from './colour.js';
import type { Stance } from './creatures.js';
import { box, oval, type Pen } from './pen.js';

const STEEL = 0xdfe6f5;
const WOOD = 0x9a6a42;

export function gem(pen: Pen, { colour }: Stance): void {
  pen.solid('M0 -80 L22 -54 L17 -24 L0 -3 L-17 -24 L-22 -54 Z', colour);
  pen.flat('M0 -80 L22 -54 L7 -48 L-7 -48 Z', shade(colour, 0.6));
  pen.flat('M-7 -48 H7 L0 -3 Z', shade(colour, 0.3));
  pen.flat('M-22 -54 L-7 -48 L0 -3 L-17 -24 Z', shade(colour, -0.35));
  pen.flat('M12 -74 l2.5 8 8 2.5 -8 2.5 -2.5 8 -2.5 -8 -8 -2.5 8 -2.5 Z', WHITE);
}

export function coin(pen: Pen, { colour }: Stance): void {
  pen.solid(oval(0, -28, 21, 24), shade(colour, 0.15));
  pen.stroke(oval(1, -29, 12, 15), shade(colour, -0.3), 3);
  pen.stroke('M1 -36 V-22', shade(colour, 0.8), 5);
}

export function bag(pen: Pen, { colour }: Stance): void {
  pen.solid(
    'M-9 -46 L-17 -63 L-4 -59 L3 -65 L17 -61 L9 -46 Q31 -30 26 -12 Q22 -2 0 -2 Q-22 -2 -26 -12 Q-31 -30 -9 -46 Z',
    WOOD,
  );
  pen.limb('M-10 -46 H10', colour, 4);
  pen.flat(oval(1, -22, 10), colour);
  pen.stroke('M1 -27 V-17', shade(colour, -0.45), 3.5);
}

export function flask(pen: Pen, { colour }: Stance): void {
  pen.solid(box(-7, -71, 14, 12, 3), WOOD);
  pen.solid('M-9 -60 H9 V-46 A23 23 0 1 1 -9 -46 Z', 0xcfe3ee);
  pen.flat('M-19 -32 Q-8 -37 0 -32 T19 -32 A20 20 0 1 1 -19 -32 Z', colour);
  pen.stroke('M-13 -24 Q-12 -15 -6 -12', WHITE, 3.5, 0.8);
  pen.flat(oval(7, -20, 3), WHITE, 0.6);
}

export function loaf(pen: Pen, { colour }: Stance): void {
  pen.solid('M-30 -14 Q-32 -42 0 -42 Q32 -42 30 -14 Q30 -5 0 -5 Q-30 -5 -30 -14 Z', colour);
  pen.stroke('M-12 -35 L-17 -23 M2 -37 L-3 -23 M16 -34 L11 -23', shade(colour, 0.7), 4.5);
}

export function fruit(pen: Pen, { colour }: Stance): void {
  pen.solid('M0 -42 Q2 -64 24 -62 Q22 -44 0 -42 Z', 0x6fbf5f);
  for (const [x, y] of [
    [0, -36],
    [-13, -17],
    [13, -17],
  ] as const) {
    pen.solid(oval(x, y, 12.5), colour);
    pen.flat(oval(x + 4, y - 4, 3), WHITE, 0.8);
  }
}

export function kit(pen: Pen, { colour }: Stance): void {
  pen.limb('M-10 -46 V-55 H10 V-46', 0x8b95b0, 4);
  pen.solid(box(-27, -46, 54, 42, 7), STEEL);
  pen.flat('M-5 -39 h11 v9 h9 v11 h-9 v9 h-11 v-9 h-9 v-11 h9 Z', shade(colour, -0.3));
}

export function arrow(pen: Pen, { colour }: Stance): void {
  pen.limb('M-36 0 H26', colour, 4);
  pen.solid('M42 0 L23 -9 V9 Z', STEEL);
  pen.flat('M-20 0 L-31 -10 H-43 L-35 0 L-43 10 H-31 Z', shade(colour, 0.5));
}

export function orb(pen: Pen, { colour }: Stance): void {
  pen.flat('M0 -22 Q-26 -22 -48 -13 L-34 -6 L-60 2 L-34 8 L-44 17 Q-22 23 0 22 Z', colour, 0.6);
  pen.flat(oval(0, 0, 22), colour);
  pen.flat(oval(3, 0, 15), shade(colour, 0.55));
  pen.flat(oval(5, 0, 8), WHITE);
}

function hand(pen: Pen, x: number, colour: number): void {
  pen.solid(oval(x, 0, 6), shade(colour, -0.1));
}

/** What a creature may hold. The shoulder is at (-40, 0), so that a tool fits the same frame as a missile. */
export const TOOLS = {
  sword(pen: Pen, colour: number): void {
    pen.solid('M-8 -5.5 H32 L43 0 L32 5.5 H-8 Z', STEEL);
    pen.limb('M-9 -10 V10', GOLD, 4.5);
    hand(pen, -18, colour);
  },
  spear(pen: Pen, colour: number): void {
    pen.limb('M-46 0 H34', WOOD, 4);
    pen.solid('M22 0 L17 -16 Q30 -21 39 -13 L33 -4 L56 0 L33 5 Z', STEEL);
    hand(pen, -16, colour);
  },
  bow(pen: Pen, colour: number): void {
    pen.stroke('M-20 -28 V28', WHITE, 1.8, 0.85);
    pen.limb('M-20 -29 Q-14 -26 -8 -18 Q1 0 -8 18 Q-14 26 -20 29', 0xc58d55, 4.5);
    hand(pen, -5, colour);
  },
  gun(pen: Pen, colour: number): void {
    pen.limb('M0 -2 H26', 0x8b95b0, 6);
    pen.solid(box(-28, -9, 36, 14, 4), 0x69738f);
    pen.stroke('M-8 -3 H3', GOLD, 3);
    hand(pen, -18, colour);
  },
  club(pen: Pen, colour: number): void {
    pen.solid('M-20 -3 L24 -11 Q38 0 24 11 L-20 3 Z', WOOD);
    for (const [x, y] of [
      [22, -4],
      [14, 3],
      [26, 4],
    ] as const)
      pen.flat(oval(x, y, 2), INK, 0.6);
    hand(pen, -12, colour);
  },
  hammer(pen: Pen, colour: number): void {
    pen.limb('M-24 0 H24', WOOD, 5);
    pen.solid(box(14, -17, 22, 34, 4), 0x8b95b0);
    pen.stroke('M17 -9 H33 M17 9 H33', GOLD, 3);
    hand(pen, -14, colour);
  },
};

export type Tool = keyof typeof TOOLS;
