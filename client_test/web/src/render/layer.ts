import { Container, Sprite, Texture } from 'pixi.js';
import { WHITE } from './art/colour.js';

export interface Manner {
  tint?: number;
  alpha?: number;
  /** Radians. */
  rotation?: number;
  /** The point of the picture that is put at the place, from 0 to 1; its middle by default. */
  anchorX?: number;
  anchorY?: number;
}

/**
 * Sprites that are listed anew for each frame, back to front, and come from a pool. Nothing on the screen has to be
 * created or removed to match the view, and what is off the screen costs nothing.
 */
export class Layer {
  readonly container = new Container();
  private readonly sprites: Sprite[] = [];
  private used = 0;
  private shown = 0;

  constructor(blend: 'normal' | 'add' = 'normal') {
    this.container.blendMode = blend;
  }

  /** Lengths are in cells. A negative one mirrors the picture. */
  put(texture: Texture, x: number, y: number, width: number, height: number, manner: Manner = {}): void {
    let sprite = this.sprites[this.used++];
    if (sprite === undefined) {
      sprite = this.container.addChild(new Sprite());
      this.sprites.push(sprite);
    }
    sprite.visible = true;
    sprite.texture = texture;
    sprite.anchor.set(manner.anchorX ?? 0.5, manner.anchorY ?? 0.5);
    sprite.position.set(x, y);
    sprite.scale.set(width / texture.width, height / texture.height);
    sprite.rotation = manner.rotation ?? 0;
    sprite.alpha = manner.alpha ?? 1;
    const tint = manner.tint ?? WHITE;
    if (sprite.tint !== tint) sprite.tint = tint;
  }

  /** Keeps the picture's proportions. */
  putText(texture: Texture, x: number, y: number, height: number, manner: Manner): void {
    this.put(texture, x, y, (height * texture.width) / texture.height, height, manner);
  }

  /** Hides whatever was not put since the last call. */
  finish(): void {
    for (const sprite of this.sprites.slice(this.used, this.shown)) {
      sprite.visible = false;
      sprite.texture = Texture.EMPTY;
    }
    this.shown = this.used;
    this.used = 0;
  }
}
