// Places on the map in cells, and what lies between them.
import { type Entity, xAt, yAt } from './entity.js';
import { EXACT_UNITS, POSITION_UNITS } from './units.js';
import type { View } from './view.js';

/** A point or a direction, in cells. */
export interface Spot {
  x: number;
  y: number;
}

/** As of the view's tick. */
export function spotOf(view: View, { anchor }: Entity): Spot {
  return { x: xAt(anchor, view.tick) / POSITION_UNITS, y: yAt(anchor, view.tick) / POSITION_UNITS };
}

/** Where the server has this client's player, even out of view. For a spectator, the centre of the view. */
export function ownSpot(view: View): Spot {
  return { x: view.self.x / EXACT_UNITS, y: view.self.y / EXACT_UNITS };
}

/**
 * Whether no wall or closed door lies between two points. The cells that hold them are not asked, so the face
 * of a wall can be seen. The server's own test may differ where a line grazes a corner.
 */
export function hasLineOfSight(view: View, from: Spot, to: Spot): boolean {
  const [spanX, spanY] = [to.x - from.x, to.y - from.y];
  if (!Number.isFinite(spanX + spanY)) return false;
  const [lastX, lastY] = [Math.floor(to.x), Math.floor(to.y)];
  let [x, y] = [Math.floor(from.x), Math.floor(from.y)];
  while (x !== lastX || y !== lastY) {
    // The line leaves by the side that it reaches first. Cross-multiplied, as a span may be 0.
    const toSide = Math.abs((x + (spanX > 0 ? 1 : 0) - from.x) * spanY);
    const toEnd = Math.abs((y + (spanY > 0 ? 1 : 0) - from.y) * spanX);
    if (y === lastY || (x !== lastX && toSide < toEnd)) x += Math.sign(spanX);
    else y += Math.sign(spanY);
    if ((x !== lastX || y !== lastY) && view.isWall(x, y)) return false;
  }
  return true;
}

/** An angle in turns, brought into the range from 0 up to 1. */
export function wrapTurns(turns: number): number {
  return turns - Math.floor(turns);
}

/** The angle of a direction, in turns. */
export function turnsOf({ x, y }: Spot): number {
  return wrapTurns(Math.atan2(y, x) / (2 * Math.PI));
}
