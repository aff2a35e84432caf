import type { Entity } from './entity.js';
import { type Spot, spotOf, wrapTurns } from './geometry.js';
import { FACING_STEPS, VIEW_DELAY_STEPS } from './units.js';
import type { View } from './view.js';

/** Where to draw an entity, in cells. */
export interface Pose extends Spot {
  id: number;
  kind: number;
  /** Turns, from 0 up to 1. */
  facing: number;
  /** The newest that is known of it. A pose outlasts the entity's place in the view by the delay. */
  entity: Entity;
}

interface Frame {
  tick: number;
  samples: Map<number, { pose: Pose; teleports: number }>;
}

// A snapshot that is early or late moves the clock by this share of the difference, so jitter barely shows.
// Past RESYNC_MS it is a stall, and the clock jumps.
const CLOCK_GAIN = 0.05;
const RESYNC_MS = 250;

function blend(from: Pose, to: Pose, share: number): Pose {
  const turn = to.facing - from.facing;
  return {
    ...to,
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    facing: wrapTurns(from.facing + (turn - Math.round(turn)) * share),
  };
}

/**
 * Smooth positions for drawing at any frame rate: it runs a little behind the newest snapshot, and blends the
 * two on either side. `now` is in milliseconds on any steady clock.
 */
export class Interpolator {
  readonly #delayTicks: number;
  #ticksPerMs = 0;
  #tickAtZero = 0; // the estimate of the arriving tick, at time 0
  #shown = 0; // the picture never goes back before this tick, as it would at each step of a paused room
  #frames: Frame[] = [];

  constructor(delayTicks = 2) {
    this.#delayTicks = delayTicks;
  }

  /** Call it after each Welcome, whose tables the old poses do not fit. */
  reset(): void {
    this.#frames = [];
  }

  /** Call it after each snapshot. */
  record(view: View, now: number): void {
    const { tick } = view;
    const rate = view.welcome.tickRate / 1000;
    if (tick <= (this.#frames.at(-1)?.tick ?? 0) || rate !== this.#ticksPerMs) this.reset();
    this.#shown = this.tickAt(now);
    this.#ticksPerMs = rate;

    const error = tick - now * rate - this.#tickAtZero;
    const jump = this.#frames.length === 0 || Math.abs(error) > RESYNC_MS * rate;
    this.#tickAtZero += jump ? error : error * CLOCK_GAIN;

    const samples: Frame['samples'] = new Map();
    for (const entity of view.entities) {
      const { id, kind, facing, teleports } = entity;
      const { x, y } = spotOf(view, entity);
      samples.set(id, { pose: { id, kind, x, y, facing: facing / FACING_STEPS, entity }, teleports });
    }
    this.#frames.push({ tick, samples });

    const oldestNeeded = tick - this.#delayTicks - RESYNC_MS * rate;
    while ((this.#frames[1]?.tick ?? Infinity) <= oldestNeeded) this.#frames.shift();
  }

  /** What to draw, in view order. When snapshots stop, everything rests where it was seen last. */
  poses(now: number): Pose[] {
    const tick = this.tickAt(now);
    const before = this.#frames.filter((frame) => frame.tick <= tick).at(-1);
    const after = this.#frames.find((frame) => frame.tick > tick);
    if (!before) return [];
    const share = after ? (tick - before.tick) / (after.tick - before.tick) : 0;
    return Array.from(before.samples.values(), ({ pose, teleports }) => {
      const next = after?.samples.get(pose.id);
      return next?.teleports === teleports ? blend(pose, next.pose, share) : { ...pose };
    });
  }

  /** The fractional tick that `poses` shows. */
  tickAt(now: number): number {
    const [first, last] = [this.#frames[0], this.#frames.at(-1)];
    if (!first || !last) return 0;
    const wanted = this.#tickAtZero + now * this.#ticksPerMs - this.#delayTicks;
    return Math.min(last.tick, Math.max(first.tick, this.#shown, wanted));
  }

  /** The same, as a value for `Input.viewDelay`. */
  viewDelay(now: number): number {
    return Math.round(((this.#frames.at(-1)?.tick ?? 0) - this.tickAt(now)) * VIEW_DELAY_STEPS);
  }
}
