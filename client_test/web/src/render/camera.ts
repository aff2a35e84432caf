/** A place, in cells unless a name says that it is on the screen. */
export interface Point {
  x: number;
  y: number;
}

/** A rectangle, in cells. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const MIN_ZOOM = 0.1;
const MAX_ZOOM = 160;
const FOLLOW_SECONDS = 0.13;

/** Which part of the map is on the screen. Screen places are CSS pixels from the stage's top left corner. */
export class Camera {
  /** The cell at the middle of the screen. */
  x = 0;
  y = 0;
  /** CSS pixels to a cell. */
  zoom = 32;
  /** The screen's size, which the stage keeps up to date. */
  width = 1;
  height = 1;

  jumpTo(place: Point): void {
    this.x = place.x;
    this.y = place.y;
  }

  /** Eases towards a place at the same pace at any frame rate, and jumps if it is a screen away. */
  follow(place: Point, elapsedSeconds: number): void {
    const far =
      Math.hypot(place.x - this.x, place.y - this.y) * this.zoom > Math.max(this.width, this.height);
    const share = far ? 1 : 1 - Math.exp(-elapsedSeconds / FOLLOW_SECONDS);
    this.x += (place.x - this.x) * share;
    this.y += (place.y - this.y) * share;
  }

  /** Drags the picture by so many pixels. */
  panBy(screenX: number, screenY: number): void {
    this.x -= screenX / this.zoom;
    this.y -= screenY / this.zoom;
  }

  /** Multiplies the zoom, and keeps what is under `screen` in place. */
  zoomAt(screen: Point, factor: number): void {
    const before = this.toWorld(screen);
    this.zoom = clampZoom(this.zoom * factor);
    const after = this.toWorld(screen);
    this.x += before.x - after.x;
    this.y += before.y - after.y;
  }

  /** Shows the whole of a rectangle. */
  fit({ left, top, right, bottom }: Bounds): void {
    this.jumpTo({ x: (left + right) / 2, y: (top + bottom) / 2 });
    this.zoom = clampZoom(Math.min(this.width / (right - left), this.height / (bottom - top)));
  }

  toWorld(screen: Point): Point {
    return {
      x: this.x + (screen.x - this.width / 2) / this.zoom,
      y: this.y + (screen.y - this.height / 2) / this.zoom,
    };
  }

  toScreen(place: Point): Point {
    return {
      x: (place.x - this.x) * this.zoom + this.width / 2,
      y: (place.y - this.y) * this.zoom + this.height / 2,
    };
  }

  /** What is on the screen, and `margin` cells round it. */
  bounds(margin = 0): Bounds {
    const across = this.width / this.zoom / 2 + margin;
    const down = this.height / this.zoom / 2 + margin;
    return { left: this.x - across, top: this.y - down, right: this.x + across, bottom: this.y + down };
  }
}

export function contains(bounds: Bounds, { x, y }: Point): boolean {
  return x >= bounds.left && x <= bounds.right && y >= bounds.top && y <= bounds.bottom;
}

function clampZoom(zoom: number): number {
  return Math.min(Math.max(zoom, MIN_ZOOM), MAX_ZOOM);
}
