// The lobby's picture: a party meets what lives in the lair. It is painted once, with the game's own art.
import { css, GOLD, NIGHT } from '../render/art/colour.js';
import { GROUNDS } from '../render/art/grounds.js';
import { type Context, oval, Pen } from '../render/art/pen.js';
import { paintScenery, type Terrain } from '../render/art/scenery.js';
import { type ShapeName, SHAPES } from '../render/art/shapes.js';
import { paintStill } from '../render/looks.js';

const HALL = [
  '##################',
  '##################',
  '#######....#######',
  '##..............##',
  '##..............##',
  '##..##..........##',
  '..................',
  '..................',
  '..................',
  '..................',
  '##..............##',
  '##..........##..##',
  '##..............##',
  '#######....#######',
  '##################',
];
const MIDDLE = { x: 9, y: 7.2 };
/** Cells that must fit, across and down. */
const FRAMED = { width: 11.5, height: 6.5 };

/** Back to front: shape, colour, place and size. A negative size faces left. */
const FIGURES: [ShapeName, number, number, number, number][] = [
  ['bag', 0xfff06b, 13.2, 4.6, 0.8],
  ['gem', 0xc77dff, 12.3, 4.3, 0.9],
  ['coin', 0xe8bf45, 13.9, 5, 0.6],
  ['bones', 0xe8e8e0, 9.9, 5.7, -1.2],
  ['bowman', 0x7fd0f5, 5.6, 7.2, 1.3],
  ['monarch', 0xe8484f, 11.5, 7.9, -2.7],
  ['warrior', 0xf5d67a, 7.6, 8.3, 1.4],
  ['bones', 0xe8e8e0, 13.5, 9.1, -1.2],
  ['cloak', 0xb48ae8, 5.2, 9.3, 1.3],
  ['beast', 0xb8c4d6, 9.9, 10, -1.3],
  ['flask', 0x7ee08a, 6.8, 10.9, 0.8],
];

const TERRAIN: Terrain = {
  width: 18,
  height: HALL.length,
  wall: (x, y) => HALL[y]?.[x] !== '.',
  zones: [],
  gates: [],
  style: GROUNDS.flagstones,
};

function paintLight(pen: Pen): void {
  const { context } = pen;
  context.globalCompositeOperation = 'lighter';
  pen.glow(11.5, 7.4, 5, 0xff4a3d, 0.5);
  pen.glow(6.4, 8.2, 4.5, GOLD, 0.3);
  pen.glow(12.3, 4, 1.5, 0xc77dff, 0.6);
  context.globalCompositeOperation = 'source-over';
  for (const radius of [2.9, 2]) {
    pen.flat(oval(11.5, 7.7, radius), 0xff4a3d, 0.12);
    pen.stroke(oval(11.5, 7.7, radius), 0xff6a55, 0.05, 0.8);
  }
  const dark = context.createRadialGradient(MIDDLE.x, MIDDLE.y, 3, MIDDLE.x, MIDDLE.y, 8);
  dark.addColorStop(0, css(NIGHT, 0.05));
  dark.addColorStop(1, css(NIGHT));
  context.fillStyle = dark;
  context.fillRect(-1, -1, TERRAIN.width + 2, TERRAIN.height + 2);
}

function paintFigures(context: Context): void {
  for (const [shape, colour, x, y, size] of FIGURES) {
    const height = Math.abs(size);
    new Pen(context).flat(oval(x, y - 0.03, height * 0.36, height * 0.15), NIGHT, 0.4);
    context.save();
    context.translate(x, y);
    context.scale(size / 100, height / 100);
    paintStill(context, { shape: SHAPES[shape], colour }, shape === 'bones' ? 'sword' : undefined);
    context.restore();
  }
}

export function paintBackdrop(canvas: HTMLCanvasElement): void {
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (context === null || canvas.clientWidth === 0) return;
  canvas.width = canvas.clientWidth * Math.min(devicePixelRatio, 2);
  canvas.height = canvas.clientHeight * Math.min(devicePixelRatio, 2);
  // Whole pixels to a cell, or the cells' edges would show as hairlines.
  const scale = Math.round(Math.min(canvas.width / FRAMED.width, canvas.height / FRAMED.height));
  context.translate(
    Math.round(canvas.width / 2 - MIDDLE.x * scale),
    Math.round(canvas.height / 2 - MIDDLE.y * scale),
  );
  context.scale(scale, scale);
  paintScenery(context, TERRAIN, { left: 0, top: 0, right: TERRAIN.width, bottom: TERRAIN.height });
  paintLight(new Pen(context));
  paintFigures(context);
}
