import type { Point } from './camera.js';

/** Cells from a point to the first wall at an angle in radians, or `range` if there is none so near. */
export function distanceToWall(
  wall: (x: number, y: number) => boolean,
  from: Point,
  angle: number,
  range: number,
): number {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  let [x, y] = [Math.floor(from.x), Math.floor(from.y)];
  let distance = 0;
  while (distance < range && !wall(x, y)) {
    const toSide = dx === 0 ? Infinity : (x + (dx > 0 ? 1 : 0) - from.x) / dx;
    const toEnd = dy === 0 ? Infinity : (y + (dy > 0 ? 1 : 0) - from.y) / dy;
    distance = Math.min(toSide, toEnd);
    if (toSide < toEnd) x += Math.sign(dx);
    else y += Math.sign(dy);
  }
  return Math.min(distance, range);
}
