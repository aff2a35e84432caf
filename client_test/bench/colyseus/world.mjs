// The "crowd" simulation of docs/development/performance.md, free of any networking.
// Players have ids 0..P-1 and monsters P..P+M-1; all data is in flat arrays.

export const TICK_MS = 50, SIZE = 512, VIEW = 24, SCALE = 32;
export const STAND = 0, CHECK = 1, WALK = 2, WARN = 3, CHASE = 4, RETURN = 5;

const WANDER = 6, ALERT = 8, DEFEND = 5, LEASH = 15, REACH = 1, HOME = 0.5;
const PLAYER_STEP = 4 / 20, WALK_STEP = 1.5 / 20, RUN_STEP = 3.5 / 20;
const REROLL_TICKS = 40, STRIKE_TICKS = 20, DAMAGE = 0;
const EDGE = SIZE - 1 / SCALE;
const BUCKET = 8, SIDE = SIZE / BUCKET;

const COS = Float64Array.from({ length: 256 }, (_, h) => Math.cos(h * Math.PI / 128));
const SIN = Float64Array.from({ length: 256 }, (_, h) => Math.sin(h * Math.PI / 128));
const headingOf = (dx, dy) => Math.round(Math.atan2(dy, dx) * 128 / Math.PI) & 255;
const clamp = (v) => (v < 0 ? 0 : v > EDGE ? EDGE : v);
const bucketOf = (v) => (clamp(v) / BUCKET) | 0;

/** Uniform numbers in [0, 1) from the mulberry32 generator. */
export function generator(seed) {
  let s = seed | 0;
  return () => {
    s = (s + 0x6d2b79f5) | 0;
    let z = Math.imul(s ^ (s >>> 15), s | 1);
    z ^= z + Math.imul(z ^ (z >>> 7), z | 61);
    return ((z ^ (z >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Returns a function that gives a bot's heading for each successive input. */
export function walker(id) {
  const random = generator(1000 + id);
  let heading = (random() * 256) | 0, left = 1 + (id % REROLL_TICKS);
  return () => {
    if (left-- === 0) { heading = (random() * 256) | 0; left = REROLL_TICKS - 1; }
    return heading;
  };
}

export class World {
  constructor(players, monsters) {
    const n = players + monsters;
    this.players = players;
    this.count = n;
    this.tick = 0;
    this.random = generator(1);
    this.x = new Float64Array(n);
    this.y = new Float64Array(n);
    this.facing = new Uint8Array(n);
    this.state = new Uint8Array(n);
    this.hp = new Uint8Array(n).fill(100);
    this.rerollAt = new Int32Array(n);
    this.strikeAt = new Int32Array(n);
    this.input = new Int16Array(players).fill(-1);  // latest heading; -1 before the first
    for (let i = 0; i < n; i++) {
      this.x[i] = clamp(this.random() * SIZE);
      this.y[i] = clamp(this.random() * SIZE);
    }
    this.homeX = this.x.slice();
    this.homeY = this.y.slice();
    for (let i = players; i < n; i++) {
      this.roll(i);
      this.rerollAt[i] = 1 + (i % REROLL_TICKS);
    }

    // Spatial hash: ids sorted by bucket, so a row of buckets is one contiguous run.
    this.first = new Int32Array(SIDE * SIDE + 1);
    this.bucket = new Int32Array(n);
    this.sorted = new Int32Array(n);
    this.found = new Int32Array(n);
    this.nearest = new Int32Array(n);
    this.nearestD2 = new Float64Array(n);
    this.rehash();
  }

  rehash() {
    const { first, bucket, sorted, x, y, count } = this;
    first.fill(0);
    for (let i = 0; i < count; i++) first[bucket[i] = bucketOf(y[i]) * SIDE + bucketOf(x[i])]++;
    for (let b = 1; b < first.length; b++) first[b] += first[b - 1];
    for (let i = 0; i < count; i++) sorted[--first[bucket[i]]] = i;
  }

  /** Fills `found` with the ids within `radius` of entity `id`; returns how many. */
  around(id, radius) {
    const { first, sorted, found, x, y } = this;
    const cx = x[id], cy = y[id], r2 = radius * radius;
    const left = bucketOf(cx - radius), right = bucketOf(cx + radius), last = bucketOf(cy + radius);
    let n = 0;
    for (let row = bucketOf(cy - radius); row <= last; row++) {
      for (let k = first[row * SIDE + left], end = first[row * SIDE + right + 1]; k < end; k++) {
        const i = sorted[k], dx = x[i] - cx, dy = y[i] - cy;
        if (dx * dx + dy * dy <= r2) found[n++] = i;
      }
    }
    return n;
  }

  step() {
    const { players, count, input, found, nearest, nearestD2, x, y } = this;
    this.tick++;
    nearestD2.fill(Infinity);
    for (let p = 0; p < players; p++) {
      if (input[p] >= 0) {
        this.state[p] = WALK;
        this.facing[p] = input[p];
        this.forward(p, PLAYER_STEP);
      }
      // Players are fewer than monsters, so they do the looking.
      for (let k = this.around(p, ALERT); k--;) {
        const i = found[k], dx = x[i] - x[p], dy = y[i] - y[p], d2 = dx * dx + dy * dy;
        if (d2 < nearestD2[i]) { nearestD2[i] = d2; nearest[i] = p; }
      }
    }
    for (let i = players; i < count; i++) this.think(i);
    this.rehash();
  }

  think(i) {
    const { state, x, y } = this;
    const d2 = this.nearestD2[i], p = this.nearest[i], alerted = d2 <= ALERT * ALERT;
    const hx = this.homeX[i] - x[i], hy = this.homeY[i] - y[i], home2 = hx * hx + hy * hy;
    switch (state[i]) {
      case WARN:
        if (d2 < DEFEND * DEFEND) state[i] = CHASE;
        else if (!alerted) this.roll(i);
        else this.facing[i] = headingOf(x[p] - x[i], y[p] - y[i]);
        break;
      case CHASE:
        if (!alerted || home2 > LEASH * LEASH) state[i] = RETURN;
        else if (d2 > REACH * REACH) this.run(i, x[p] - x[i], y[p] - y[i]);
        else if (this.tick >= this.strikeAt[i]) {
          this.hp[p] -= DAMAGE;
          this.strikeAt[i] = this.tick + STRIKE_TICKS;
        }
        break;
      case RETURN:
        if (home2 < HOME * HOME) this.roll(i);
        else this.run(i, hx, hy);
        break;
      default:
        if (alerted) { state[i] = d2 < DEFEND * DEFEND ? CHASE : WARN; break; }
        if (this.tick >= this.rerollAt[i]) this.roll(i);
        if (state[i] === WALK) {
          if (home2 > WANDER * WANDER) this.facing[i] = headingOf(hx, hy);
          this.forward(i, WALK_STEP);
        }
    }
  }

  roll(i) {
    const r = this.random();
    this.state[i] = r < 0.3 ? STAND : r < 0.6 ? CHECK : WALK;
    if (this.state[i] === WALK) this.facing[i] = ((this.random() * 4) | 0) * 64;
    this.rerollAt[i] = this.tick + REROLL_TICKS;
  }

  run(i, dx, dy) {
    this.facing[i] = headingOf(dx, dy);
    this.forward(i, RUN_STEP);
  }

  forward(i, distance) {
    this.x[i] = clamp(this.x[i] + COS[this.facing[i]] * distance);
    this.y[i] = clamp(this.y[i] + SIN[this.facing[i]] * distance);
  }
}
