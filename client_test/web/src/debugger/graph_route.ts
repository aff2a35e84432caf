// Finds each arrow a way of level and upright lines between the boxes, by A* on a lattice.
import type { Point } from '../render/index.js';
import { type Arrow, type Box, type Rect, isInside } from './graph_model.js';

const STEP = 2;
const BEND = 9;
const CROSSING = 14;
const CLOSE_BY = 2;
const CROWDED_PORT = 5;
const FOREIGN_FRAME = 6;
// Dear but allowed, so that even a crowded graph gets every arrow.
const SHARED_LINE = 60;
const UNREACHED = 2 ** 30;

/** Right, down, left, up. The low bit is the axis. */
const HEADINGS = [0, 1, 2, 3];
const BOTH_AXES = 3;
const axisBit = (heading: number) => 1 << (heading & 1);

interface Port {
  cell: number;
  /** The way that an arrow leaves by it. */
  heading: number;
  cost: number;
}

export class Router {
  /** By cell: the axes along which nothing may pass, along which arrows do, and whether a box is next to it. */
  private readonly barred: Uint8Array;
  private readonly used: Uint8Array;
  private readonly nearBox: Uint8Array;
  /** By cell: the innermost frame round it. */
  private readonly owner: (Box | undefined)[];
  /** By node of a search: the cheapest way to it so far, and the node before it on that way. */
  private readonly costs: Int32Array;
  private readonly befores: Int32Array;

  /** `rects` has parents before children. Lengths are lattice steps. */
  constructor(
    private readonly width: number,
    height: number,
    private readonly rects: Map<Box, Rect>,
    keepClear: Rect[],
  ) {
    this.barred = new Uint8Array(width * height);
    this.used = new Uint8Array(width * height);
    this.nearBox = new Uint8Array(width * height);
    this.owner = new Array<Box | undefined>(width * height);
    this.costs = new Int32Array(4 * width * height);
    this.befores = new Int32Array(4 * width * height);
    const bar = (rect: Rect) => this.eachCell(rect, (cell) => (this.barred[cell] = BOTH_AXES));
    const outline = (rect: Rect, visit: (cell: number, axes: number) => void) =>
      this.eachCell(rect, (cell, x, y) => {
        const axes =
          (y === rect.top || y === rect.bottom ? 1 : 0) | (x === rect.left || x === rect.right ? 2 : 0);
        if (axes) visit(cell, axes);
      });
    const grown = (r: Rect, by: number) => ({
      left: r.left - by,
      top: r.top - by,
      right: r.right + by,
      bottom: r.bottom + by,
    });

    outline(
      { left: 0, top: 0, right: width - 1, bottom: height - 1 },
      (cell) => (this.barred[cell] = BOTH_AXES),
    );
    keepClear.forEach(bar);
    for (const [box, rect] of rects) {
      outline(grown(rect, 1), (cell) => (this.nearBox[cell] = 1));
      if (box.children.length === 0) {
        bar(rect);
        continue;
      }
      this.eachCell(rect, (cell) => (this.owner[cell] = box));
      outline(rect, (cell, axes) => (this.barred[cell] = (this.barred[cell] ?? 0) | axes));
      outline(grown(rect, -1), (cell) => (this.nearBox[cell] = 1));
    }
  }

  /** The corners of the arrow's way, which later arrows avoid. */
  route(arrow: Arrow): Point[] {
    const { from, to } = arrow;
    const loop = from === to;
    const starts = this.ports(from, isInside(to, from)).filter((port) => !loop || port.heading === 0);
    const ends = this.ports(to, isInside(from, to)).filter((port) => !loop || port.heading % 2 === 1);
    const way = this.search(arrow, starts, ends);
    const corners: Point[] = [];
    way.forEach((node, index) => {
      const next = way[index + 1] ?? -1;
      const cell = node >> 2;
      this.used[cell] = (this.used[cell] ?? 0) | axisBit(node) | (next < 0 ? 0 : axisBit(next));
      if (index === 0 || next < 0 || (next & 3) !== (node & 3)) corners.push(this.pointOf(cell));
    });
    return corners;
  }

  /** A node is a cell times four, plus the heading by which it was reached. */
  private search(arrow: Arrow, starts: Port[], ends: Port[]): number[] {
    const goal = isInside(arrow.from, arrow.to) ? undefined : this.rects.get(arrow.to);
    const estimate = (cell: number) => {
      if (!goal) return 0;
      const { x, y } = this.pointOf(cell);
      return STEP * (Math.max(0, goal.left - x, x - goal.right) + Math.max(0, goal.top - y, y - goal.bottom));
    };
    const endCosts = new Map(ends.map((port) => [port.cell * 4 + (port.heading ^ 2), port.cost]));
    const { costs, befores } = this;
    costs.fill(UNREACHED);
    const queue: (number[] | undefined)[] = [];
    const offer = (node: number, cost: number, before: number) => {
      if (cost >= (costs[node] ?? 0)) return;
      costs[node] = cost;
      befores[node] = before;
      (queue[cost + estimate(node >> 2)] ??= []).push(node);
    };
    for (const port of starts) offer(port.cell * 4 + port.heading, port.cost, -1);

    for (const [priority, bucket] of queue.entries()) {
      for (let node = bucket?.pop(); node !== undefined; node = bucket?.pop()) {
        const cost = costs[node] ?? 0;
        if (cost + estimate(node >> 2) < priority) continue; // it was reached more cheaply since
        const before = befores[node] ?? -1;
        if (before >= 0 && endCosts.has(node)) {
          const way = [];
          for (let at = node; at >= 0; at = befores[at] ?? -1) way.push(at);
          return way.reverse();
        }
        const cell = node >> 2;
        for (const heading of HEADINGS) {
          const turns = heading !== (node & 3);
          if (heading === ((node & 3) ^ 2) || (turns && (before < 0 || this.barred[cell]))) continue;
          const next = cell + this.stride(heading);
          const endCost = endCosts.get(next * 4 + heading);
          if (endCost === undefined && (this.barred[next] ?? BOTH_AXES) & axisBit(heading)) continue;
          // A bend beside a box leaves no room for the arrow's head, and one on another arrow looks like a fork.
          const bend = turns
            ? BEND + (this.nearBox[cell] ? 3 * BEND : 0) + (this.used[cell] ? SHARED_LINE : 0)
            : 0;
          offer(next * 4 + heading, cost + bend + this.stepCost(arrow, next, heading) + (endCost ?? 0), node);
        }
      }
    }
    return [];
  }

  private stepCost({ from, to }: Arrow, cell: number, heading: number): number {
    const along = axisBit(heading);
    const across = this.stride(heading ^ 1);
    const used = this.used[cell] ?? 0;
    const frame = this.owner[cell];
    let cost = STEP;
    if (used) cost += used & along ? SHARED_LINE : CROSSING;
    if (this.nearBox[cell]) cost += 2 * CLOSE_BY;
    if (((this.used[cell + across] ?? 0) | (this.used[cell - across] ?? 0)) & along) cost += CLOSE_BY / 2;
    if (frame && !isInside(from, frame) && !isInside(to, frame)) cost += FOREIGN_FRAME;
    return cost;
  }

  private ports(box: Box, inwards: boolean): Port[] {
    const rect = this.rects.get(box);
    if (!rect) return [];
    const ports: Port[] = [];
    const add = (x: number, y: number, outwards: number, offCentre: number) => {
      const cell = y * this.width + x;
      const along = this.stride(outwards ^ 1);
      // An arrow that ends on a frame and one that starts beside it would read as a single arrow.
      const crowded = [-2, -1, 1, 2].some((steps) => this.used[cell + steps * along]);
      const cost = box.children.length > 0 ? Number(crowded) * CROWDED_PORT : Math.round(Math.abs(offCentre));
      const heading = inwards ? outwards ^ 2 : outwards;
      ports.push({ cell, heading, cost: cost + (this.used[cell] ? 2 * SHARED_LINE : 0) });
    };
    for (let x = rect.left + 2; x <= rect.right - 2; x++) {
      add(x, rect.top, 3, x - (rect.left + rect.right) / 2);
      add(x, rect.bottom, 1, x - (rect.left + rect.right) / 2);
    }
    const corner = box.children.length > 0 ? 2 : 1;
    for (let y = rect.top + corner; y <= rect.bottom - corner; y++) {
      add(rect.left, y, 2, 2 * y - rect.top - rect.bottom);
      add(rect.right, y, 0, 2 * y - rect.top - rect.bottom);
    }
    return ports;
  }

  private stride(heading: number): number {
    return (heading & 1 ? this.width : 1) * (heading & 2 ? -1 : 1);
  }

  private pointOf(cell: number): Point {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }

  private eachCell(rect: Rect, visit: (cell: number, x: number, y: number) => unknown): void {
    for (let y = rect.top; y <= rect.bottom; y++)
      for (let x = rect.left; x <= rect.right; x++) visit(y * this.width + x, x, y);
  }
}
