// Puts each state in a cell of a table, so that arrows are short and straight and seldom cross.
//
// Layered layouts draw a state machine's many cycles as long detours, and cannot end an arrow on a parent's frame.
// A behaviour is small enough to search instead. The search is seeded, so a behaviour always looks the same.
import { type Box, type Chart, type Rect, isInside } from './graph_model.js';

/** Roughly how many pairs of boxes or arrows the whole search may look at. */
const WORK = 14_000_000;
const MOVES_FOR_A_PAIR_OF_BOXES = 16;
const RESTARTS = 8;
const OVERLAP_COST = 14;

interface Slot extends Rect {
  box: Box;
  children: Slot[];
  leaves: Slot[];
}

interface Link {
  from: Slot;
  to: Slot;
  /** Boxes that the arrow should not pass through. */
  obstacles: Slot[];
}

function overlap(a: Rect, b: Rect): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

function put(leaf: Rect, column: number, row: number): void {
  leaf.left = leaf.right = column;
  leaf.top = leaf.bottom = row;
}

function wrap(frame: Rect, parts: Rect[]): void {
  frame.left = frame.top = Infinity;
  frame.right = frame.bottom = -Infinity;
  for (const part of parts) {
    frame.left = Math.min(frame.left, part.left);
    frame.top = Math.min(frame.top, part.top);
    frame.right = Math.max(frame.right, part.right);
    frame.bottom = Math.max(frame.bottom, part.bottom);
  }
}

/** On one axis, the place in a box that is nearest to another box. */
function nearest(low: number, high: number, otherLow: number, otherHigh: number): number {
  if (high < otherLow) return high;
  return otherHigh < low ? low : (Math.max(low, otherLow) + Math.min(high, otherHigh)) / 2;
}

/** The straight line between the nearest cells of two boxes. */
function span({ from, to }: Link): Rect {
  return {
    left: nearest(from.left, from.right, to.left, to.right),
    top: nearest(from.top, from.bottom, to.top, to.bottom),
    right: nearest(to.left, to.right, from.left, from.right),
    bottom: nearest(to.top, to.bottom, from.top, from.bottom),
  };
}

function side(line: Rect, x: number, y: number): number {
  return (line.right - line.left) * (y - line.top) - (line.bottom - line.top) * (x - line.left);
}

function cross(a: Rect, b: Rect): boolean {
  return (
    side(a, b.left, b.top) * side(a, b.right, b.bottom) < 0 &&
    side(b, a.left, a.top) * side(b, a.right, a.bottom) < 0
  );
}

class Table {
  readonly slots: Slot[];
  readonly leaves: Slot[];
  private readonly framesInnermostFirst: Slot[];
  private readonly links: Link[] = [];
  private readonly columns: number;
  private rows = 0;
  private seed = 1;

  constructor(chart: Chart) {
    this.slots = chart.boxes.map((box) => ({
      box,
      children: [],
      leaves: [],
      left: 0,
      top: 0,
      right: 0,
      bottom: 0,
    }));
    this.leaves = this.slots.filter((slot) => slot.box.children.length === 0);
    this.framesInnermostFirst = this.slots.filter((slot) => slot.box.children.length > 0).reverse();
    for (const frame of this.framesInnermostFirst) {
      frame.children = this.slots.filter((slot) => slot.box.parent === frame.box);
      frame.leaves = this.leaves.filter((slot) => isInside(slot.box, frame.box));
    }
    for (const arrow of chart.arrows) {
      const from = this.slots.find((slot) => slot.box === arrow.from);
      const to = this.slots.find((slot) => slot.box === arrow.to);
      if (!from || !to || from === to || isInside(from.box, to.box) || isInside(to.box, from.box)) continue;
      const related = (box: Box, end: Box) => box === end || isInside(box, end) || isInside(end, box);
      const obstacles = this.slots.filter(({ box }) => !related(box, from.box) && !related(box, to.box));
      this.links.push({ from, to, obstacles });
    }
    const count = this.leaves.length;
    this.columns = count <= 6 ? 2 : Math.max(3, Math.round(Math.sqrt(count * 0.7)));
  }

  arrange(): void {
    const pairs = (this.links.length + this.slots.length) ** 2 / 2;
    const moves = Math.min(
      MOVES_FOR_A_PAIR_OF_BOXES * this.slots.length ** 2,
      Math.floor(WORK / RESTARTS / pairs),
    );
    this.fillInOrder();
    let best = { cost: this.cost(), cells: this.save() };
    for (let restart = 0; restart < RESTARTS && moves > 0; restart++) {
      this.fillInOrder();
      let cost = this.cost();
      for (let move = 0; move < moves; move++) {
        const before = this.save();
        this.shuffle();
        const tried = this.cost();
        const heat = 5 * (1 - move / moves) ** 2 + 0.1;
        if (tried > cost - heat * Math.log(this.random())) {
          this.restore(before);
          continue;
        }
        cost = tried;
        if (cost < best.cost && this.overlaps() === 0) best = { cost, cells: this.save() };
      }
    }
    this.restore(best.cells);
  }

  /** Always valid, because each family gets rows of its own. */
  private fillInOrder(): void {
    let column = 0;
    let row = -1;
    let family: Box | null | undefined;
    for (const leaf of this.leaves) {
      if (leaf.box.parent !== family || column === this.columns) [column, row] = [0, row + 1];
      family = leaf.box.parent;
      put(leaf, column++, row);
    }
    this.rows = row + 3;
    this.wrapFrames();
  }

  /** Moves a state or a whole family, and puts whoever was in the way where it left. */
  private shuffle(): void {
    const slot = this.slots[this.below(this.slots.length)];
    if (!slot) return;
    const dx = this.below(this.columns - (slot.right - slot.left)) - slot.left;
    const dy = this.below(this.rows - (slot.bottom - slot.top)) - slot.top;
    const movers = slot.leaves.length > 0 ? slot.leaves : [slot];
    const vacated = movers.map(({ left, top, right, bottom }) => ({ left, top, right, bottom }));
    for (const leaf of movers) put(leaf, leaf.left + dx, leaf.top + dy);
    const free = vacated.filter((cell) => !movers.some((leaf) => overlap(leaf, cell)));
    for (const other of this.leaves) {
      const cell =
        !movers.includes(other) && movers.some((leaf) => overlap(leaf, other)) ? free.pop() : undefined;
      if (cell) put(other, cell.left, cell.top);
    }
    this.wrapFrames();
  }

  private cost(): number {
    const all = { left: 0, top: 0, right: 0, bottom: 0 };
    wrap(all, this.leaves);
    let cost = OVERLAP_COST * this.overlaps() + 2 * (all.bottom - all.top);
    for (const { box, left, top, right, bottom, leaves } of this.slots) {
      if (box.initial) cost += 5 * (top - all.top) + 0.3 * (left - all.left);
      if (box.final) cost += all.bottom - bottom;
      if (box.share > 0) cost += 0.1 * (top - all.top);
      if (leaves.length > 0) cost += 3 * ((right - left + 1) * (bottom - top + 1) - leaves.length);
    }
    const lines: Rect[] = [];
    for (const link of this.links) {
      const line = span(link);
      const dx = Math.abs(line.right - line.left);
      const dy = Math.abs(line.bottom - line.top);
      cost += 1.2 * dx + dy + (dx > 0 && dy > 0 ? 0.5 : 0);
      if (dx + dy > 1) {
        const x = (line.left + line.right) / 2;
        const y = (line.top + line.bottom) / 2;
        if (
          link.obstacles.some(
            (o) => o.left <= x + 0.4 && x - 0.4 <= o.right && o.top <= y + 0.5 && y - 0.5 <= o.bottom,
          )
        ) {
          cost += dx > 0 && dy > 0 ? 0.7 : 2;
        }
      }
      for (const other of lines) if (cross(line, other)) cost += 2;
      lines.push(line);
    }
    return cost;
  }

  private overlaps(): number {
    let count = 0;
    for (const frame of this.framesInnermostFirst) {
      for (const other of this.slots) {
        if (other === frame || !overlap(frame, other)) continue;
        if (!isInside(other.box, frame.box) && !isInside(frame.box, other.box)) count++;
      }
    }
    return count;
  }

  private wrapFrames(): void {
    for (const frame of this.framesInnermostFirst) wrap(frame, frame.children);
  }

  private save(): number[] {
    return this.leaves.map((leaf) => leaf.top * this.columns + leaf.left);
  }

  private restore(cells: number[]): void {
    this.leaves.forEach((leaf, index) => {
      const cell = cells[index] ?? 0;
      put(leaf, cell % this.columns, Math.floor(cell / this.columns));
    });
    this.wrapFrames();
  }

  private random(): number {
    this.seed = (this.seed * 48271) % 2147483647;
    return this.seed / 2147483647;
  }

  private below(limit: number): number {
    return Math.floor(this.random() * limit);
  }
}

/** The columns and rows, both ends included, that each box covers. */
export function placeInCells(chart: Chart): Map<Box, Rect> {
  const table = new Table(chart);
  table.arrange();
  return new Map(table.slots.map(({ box, left, top, right, bottom }) => [box, { left, top, right, bottom }]));
}
