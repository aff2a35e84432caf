import type { GameMap } from 'lair-client';
import type { Camera, Point } from '../render/index.js';

/** The side of a square with as many cells as a screen shows, whatever its size and shape. */
const CELLS_SHOWN = 22;
const SMALLEST_CELL_PIXELS = 28;
const ZOOM_RANGE = [0.5, 1.8] as const;
/** How far past the map's edge the picture may go, in pixels, so that the panels cover nothing that matters. */
const OVERSHOOT = { x: 24, y: 76 };

/** Keeps the camera on the player, and as much of the screen as it can on the map. */
export class Framing {
  private magnification = 1;
  private placed = false;

  constructor(private readonly camera: Camera) {}

  /** The next `update` jumps. */
  reset(): void {
    this.placed = false;
  }

  magnify(factor: number): void {
    this.magnification = Math.min(Math.max(this.magnification * factor, ZOOM_RANGE[0]), ZOOM_RANGE[1]);
  }

  update(centre: Point, map: GameMap, elapsedSeconds: number): void {
    const { camera } = this;
    camera.zoom = Math.max(Math.sqrt(camera.width * camera.height) / CELLS_SHOWN, SMALLEST_CELL_PIXELS) * this.magnification;
    const within = (wanted: number, cells: number, pixels: number, overshoot: number): number => {
      const half = Math.max(pixels / 2 - overshoot, 0) / camera.zoom;
      return 2 * half >= cells ? cells / 2 : Math.min(Math.max(wanted, half), cells - half);
    };
    const place = {
      x: within(centre.x, map.width, camera.width, OVERSHOOT.x),
      y: within(centre.y, map.height, camera.height, OVERSHOOT.y),
    };
    if (this.placed) camera.follow(place, elapsedSeconds);
    else camera.jumpTo(place);
    this.placed = true;
  }
}
