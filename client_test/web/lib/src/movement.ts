// The movement step of docs/clients/protocol.md. Every product stays under 2^53, so doubles hold it exactly.
import { EXACT_UNITS, FULL_SPEED } from './units.js';
import type { View } from './view.js';

/** In exact units, as `View.self`. */
export interface ExactPosition {
  x: number;
  y: number;
}

/** An input's direction, in whole thousandths of full speed. */
export interface Move {
  moveX: number;
  moveY: number;
}

export const STILL: Move = { moveX: 0, moveY: 0 };

const divide = (dividend: number, divisor: number): number => Math.trunc(dividend / divisor);
const clampMove = (move: number): number => Math.max(-FULL_SPEED, Math.min(FULL_SPEED, move));
const wholeLength = (x: number, y: number): number => Math.floor(Math.sqrt(x * x + y * y));

function pushOut(view: View, x: number, y: number, radius: number): ExactPosition {
  const [cellX, cellY] = [Math.floor(x / EXACT_UNITS), Math.floor(y / EXACT_UNITS)];
  const [cornerX, cornerY] = [
    Math.round(x / EXACT_UNITS) * EXACT_UNITS,
    Math.round(y / EXACT_UNITS) * EXACT_UNITS,
  ];
  const [sideX, sideY] = [cornerX > x ? 1 : -1, cornerY > y ? 1 : -1];

  const wallX = view.isWall(cellX + sideX, cellY);
  const wallY = view.isWall(cellX, cellY + sideY);
  if (wallX && Math.abs(x - cornerX) < radius) x = cornerX - radius * sideX;
  if (wallY && Math.abs(y - cornerY) < radius) y = cornerY - radius * sideY;
  if (wallX || wallY || !view.isWall(cellX + sideX, cellY + sideY)) return { x, y };

  const distance = wholeLength(x - cornerX, y - cornerY);
  if (distance >= radius || distance === 0) return { x, y };
  return {
    x: cornerX + divide((x - cornerX) * radius, distance),
    y: cornerY + divide((y - cornerY) * radius, distance),
  };
}

/** How far a move goes in a tick, with nothing in the way. */
export function stepOf({ moveX, moveY }: Move, speed: number): ExactPosition {
  const length = Math.max(FULL_SPEED, wholeLength(clampMove(moveX), clampMove(moveY)));
  return { x: divide(clampMove(moveX) * speed, length), y: divide(clampMove(moveY) * speed, length) };
}

/** Where a step ends, along any walls that it meets. */
export function slide(view: View, from: ExactPosition, step: ExactPosition, radius: number): ExactPosition {
  let at = { x: from.x, y: from.y };
  if (radius === 0) return at;
  let { x: restX, y: restY } = step;
  for (
    let parts = 1 + divide(Math.abs(restX) + Math.abs(restY), radius - divide(radius, 8));
    parts > 0;
    parts--
  ) {
    const [partX, partY] = [divide(restX, parts), divide(restY, parts)];
    restX -= partX;
    restY -= partY;
    at = pushOut(view, at.x + partX, at.y + partY, radius);
  }
  return at;
}

/**
 * Where one input takes a player in a free world, at the speed and radius of `View.status`. The move is in
 * whole thousandths of full speed. A player who cannot move stays at `from`.
 */
export function stepPlayer(view: View, from: ExactPosition, moveX: number, moveY: number): ExactPosition {
  const { speed, radius, canMove } = view.status;
  return canMove ? slide(view, from, stepOf({ moveX, moveY }, speed), radius) : { x: from.x, y: from.y };
}
