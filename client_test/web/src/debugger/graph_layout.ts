// Turns a chart into pixels: sizes the table of states, and routes the arrows through its gutters.
import type { Point } from '../render/index.js';
import type { Arrow, Box, Chart, Rect } from './graph_model.js';
import { placeInCells } from './graph_place.js';
import { Router } from './graph_route.js';

/** Pixels in a step of the lattice. The lengths below are steps. */
const UNIT = 10;
const BOX_HEIGHT = 4;
const GUTTER = 5;
const MARGIN = 3;
const FRAME_PADDING = 3;
const FRAME_TITLE = 1;
const LONGEST_LABEL = 22;

export interface Layout {
  bounds: Rect;
  rects: Map<Box, Rect>;
  ways: Map<Arrow, Point[]>;
}

export function labelOf(box: Box): string {
  const letters = Array.from(box.name ?? 'any state');
  return letters.length > LONGEST_LABEL
    ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…`
    : letters.join('');
}

/** A frame's title has its share beside the name. */
export function shareOf(box: Box): string {
  return box.share > 0 ? `${Number((box.share * 100).toPrecision(2))}%` : '';
}

/** Labels are in a monospaced font, in which the scripts of East Asia are twice as wide. */
function widthOf(text: string): number {
  return Math.ceil(Array.from(text).reduce((sum, letter) => sum + (letter >= '\u2e80' ? 14 : 8.4), 0) / UNIT);
}

function nesting(box: Box): number {
  return box.children.reduce((deepest, child) => Math.max(deepest, 1 + nesting(child)), 0);
}

/** Where each used column or row starts, leaving room for the frames that open before it and close after it. */
function tracks(spans: { first: number; last: number; before: number; after: number }[], size: number) {
  const starts = new Map<number, number>();
  let at = MARGIN;
  for (const track of [...new Set(spans.map((span) => span.first))].sort((a, b) => a - b)) {
    at += Math.max(0, ...spans.filter((span) => span.first === track).map((span) => span.before));
    starts.set(track, at);
    at +=
      size + Math.max(0, ...spans.filter((span) => span.last === track).map((span) => span.after)) + GUTTER;
  }
  return { startOf: (track: number) => starts.get(track) ?? 0, length: at - GUTTER + MARGIN + 1 };
}

export function layOut(chart: Chart): Layout {
  const cells = [...placeInCells(chart)].map(([box, cell]) => {
    const padding = nesting(box) * FRAME_PADDING;
    return { box, cell, padding, above: padding + nesting(box) * FRAME_TITLE };
  });
  const boxWidth = 2 * Math.ceil(Math.max(8, ...chart.boxes.map((box) => widthOf(labelOf(box)))) / 2) + 2;
  const columns = tracks(
    cells.map(({ cell, padding }) => ({
      first: cell.left,
      last: cell.right,
      before: padding,
      after: padding,
    })),
    boxWidth,
  );
  const rows = tracks(
    cells.map(({ cell, padding, above }) => ({
      first: cell.top,
      last: cell.bottom,
      before: above,
      after: padding,
    })),
    BOX_HEIGHT,
  );

  const rects = new Map<Box, Rect>();
  const keepClear: Rect[] = [];
  for (const { box, cell, padding, above } of cells) {
    const left = columns.startOf(cell.left) - padding;
    const top = rows.startOf(cell.top) - above;
    const right = columns.startOf(cell.right) + boxWidth + padding;
    rects.set(box, { left, top, right, bottom: rows.startOf(cell.bottom) + BOX_HEIGHT + padding });
    const title = widthOf(`${labelOf(box)} ${shareOf(box)}`);
    if (padding > 0)
      keepClear.push({ left: left + 1, top: top + 1, right: left + 1 + title, bottom: top + 2 });
    if (box.initial) keepClear.push({ left: left - 2, top: top + 1, right: left - 1, bottom: top + 2 });
  }

  // Short arrows go first, since they have the fewest good ways.
  const length = ({ from, to }: Arrow) => {
    const [a, b] = [rects.get(from), rects.get(to)];
    return a && b
      ? Math.max(0, a.left - b.right, b.left - a.right) + Math.max(0, a.top - b.bottom, b.top - a.bottom)
      : 0;
  };
  const router = new Router(columns.length, rows.length, rects, keepClear);
  const ways = new Map<Arrow, Point[]>();
  for (const arrow of [...chart.arrows].sort((a, b) => length(a) - length(b))) {
    ways.set(
      arrow,
      router.route(arrow).map(({ x, y }) => ({ x: x * UNIT, y: y * UNIT })),
    );
  }

  const inPixels = (r: Rect) => ({
    left: r.left * UNIT,
    top: r.top * UNIT,
    right: r.right * UNIT,
    bottom: r.bottom * UNIT,
  });
  return {
    bounds: inPixels({ left: 0, top: 0, right: columns.length - 1, bottom: rows.length - 1 }),
    rects: new Map([...rects].map(([box, rect]) => [box, inPixels(rect)])),
    ways,
  };
}
