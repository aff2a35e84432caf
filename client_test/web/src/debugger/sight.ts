import type { View } from 'lair-client';
import type { Monster, Point } from './api.js';

const RAYS_IN_A_TURN = 480;
/** Cells. It bounds the work for a range that is meant as "any". */
const FURTHEST = 256;

function distanceToWall(view: View, from: Point, dx: number, dy: number, range: number): number {
  let [x, y] = [Math.floor(from.x), Math.floor(from.y)];
  for (;;) {
    const toSide = dx === 0 ? Infinity : (x + (dx > 0 ? 1 : 0) - from.x) / dx;
    const toEnd = dy === 0 ? Infinity : (y + (dy > 0 ? 1 : 0) - from.y) / dy;
    const distance = Math.min(toSide, toEnd);
    if (distance >= range) return range;
    if (toSide < toEnd) x += Math.sign(dx);
    else y += Math.sign(dy);
    if (view.wall(x, y)) return distance;
  }
}

/** The outline of where a monster would notice a player: its cone, and what it senses all round, cut off by walls. */
export function sightOutline(
  view: View,
  eye: Point,
  facingTurns: number,
  senses: Monster['senses'],
): Point[] {
  const outline: Point[] = [];
  const sweep = (fromTurns: number, turns: number, range: number) => {
    const rays = Math.max(1, Math.ceil(turns * RAYS_IN_A_TURN));
    for (let ray = 0; ray <= rays; ray++) {
      const angle = 2 * Math.PI * (fromTurns + (turns * ray) / rays);
      const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
      const reach = senses.needs_sight ? distanceToWall(view, eye, dx, dy, range) : range;
      outline.push({ x: eye.x + dx * reach, y: eye.y + dy * reach });
    }
  };
  const cone = Math.min(senses.cone, 360) / 360;
  const range = Math.min(senses.range, FURTHEST);
  // A whole turn starts at a fixed angle, so that its shadows do not shimmer as the monster turns.
  sweep(cone < 1 ? facingTurns - cone / 2 : 0, cone, range);
  if (cone < 1) sweep(facingTurns + cone / 2, 1 - cone, Math.min(senses.all_round, range));
  return outline;
}
