import { Welcome_Movement } from './generated/protocol_pb.js';
import type { Spot } from './geometry.js';
import { type ExactPosition, stepPlayer } from './movement.js';
import { EXACT_UNITS } from './units.js';
import type { View } from './view.js';

/** An input's direction, in whole thousandths of full speed. */
export interface Move {
  moveX: number;
  moveY: number;
}

interface Unconfirmed extends Move {
  sequence: number;
  ticksMissed: number;
}

export const STILL: Move = { moveX: 0, moveY: 0 };

// How long the server keeps a player walking when no input is waiting.
const HOLD_MS = 150;
// The server corrects by a whole step when it merges two inputs or misses one. A correction that fades this
// slowly changes the pace of a walk and does not reverse it.
const FADE_MS = 150;
// Gliding further than this would look worse than a jump.
const MAX_CORRECTION_CELLS = 3;
// Seconds of input at any tick rate. Past it the server is not listening, and the player stops.
const MAX_UNCONFIRMED = 256;

/**
 * Where one's own player will be once the server has applied the inputs that are on their way. Where the server
 * decides otherwise, the difference fades. `now` is in milliseconds on any steady clock.
 */
export class Predictor {
  readonly #view: View;
  #unconfirmed: Unconfirmed[] = [];
  #confirmed = STILL; // the move that the server applied last
  #ahead: ExactPosition | undefined; // after every unconfirmed input
  #teleports: number | undefined;
  #correction = { x: 0, y: 0, at: 0 };

  constructor(view: View) {
    this.#view = view;
  }

  /** Call it for each new connection. */
  reset(): void {
    this.#unconfirmed = [];
    this.#confirmed = STILL;
    this.#ahead = undefined;
  }

  /** Call it for each input. `ticksMissed` counts the ticks just before it for which none was sent. */
  record(sequence: number, { moveX, moveY }: Move, ticksMissed = 0): void {
    if (this.#unconfirmed.length >= MAX_UNCONFIRMED) return;
    this.#unconfirmed.push({ sequence, moveX, moveY, ticksMissed });
    this.#ahead = this.#replay();
  }

  /** Call it after each snapshot. */
  reconcile(now: number): void {
    const { self, player } = this.#view;
    this.#confirmed =
      this.#unconfirmed.find(({ sequence }) => sequence === self.lastInput) ?? this.#confirmed;
    this.#unconfirmed = this.#unconfirmed.filter(({ sequence }) => sequence > self.lastInput);
    if (player?.teleports !== this.#teleports) this.#ahead = undefined;
    this.#teleports = player?.teleports;
    this.#correct(now);
  }

  /** Call it when the room pauses, as the server then drops inputs. Record none until it goes on. */
  discard(now: number): void {
    this.#unconfirmed = [];
    this.#confirmed = STILL;
    this.#correct(now);
  }

  /**
   * The place to draw, in cells. `unsent` is the move so far in the tick whose input is still to be sent: half
   * a tick at full speed is 500. A player who cannot move rests where the server says. There is no place for a
   * spectator, in a grid world, or before the first snapshot.
   */
  spotAt(now: number, unsent = STILL): Spot | undefined {
    const { movement, playerId } = this.#view.welcome;
    if (!this.#ahead || this.#view.tick === 0 || movement !== Welcome_Movement.FREE || playerId === 0)
      return undefined;
    const at = stepPlayer(this.#view, this.#ahead, unsent.moveX, unsent.moveY);
    const correction = this.#correctionAt(now);
    return { x: (at.x + correction.x) / EXACT_UNITS, y: (at.y + correction.y) / EXACT_UNITS };
  }

  #replay(): ExactPosition | undefined {
    const view = this.#view;
    if (view.tick === 0) return undefined;
    const holdTicks = Math.ceil((HOLD_MS * view.welcome.tickRate) / 1000);
    let at: ExactPosition = { x: view.self.x, y: view.self.y };
    let held = this.#confirmed;
    let ticksHeld = view.self.ticksSinceInput;
    for (const input of this.#unconfirmed) {
      for (; ticksHeld < Math.min(input.ticksMissed, holdTicks); ticksHeld++) {
        at = stepPlayer(view, at, held.moveX, held.moveY);
      }
      at = stepPlayer(view, at, input.moveX, input.moveY);
      held = input;
      ticksHeld = 0;
    }
    return at;
  }

  #correct(now: number): void {
    const [before, after] = [this.#ahead, this.#replay()];
    const left = this.#correctionAt(now);
    const [x, y] = before && after ? [left.x + before.x - after.x, left.y + before.y - after.y] : [0, 0];
    const glides = Math.hypot(x, y) <= MAX_CORRECTION_CELLS * EXACT_UNITS;
    this.#correction = glides ? { x, y, at: now } : { x: 0, y: 0, at: now };
    this.#ahead = after;
  }

  #correctionAt(now: number): ExactPosition {
    const { x, y, at } = this.#correction;
    const share = Math.exp(-Math.max(0, now - at) / FADE_MS);
    return { x: x * share, y: y * share };
  }
}
