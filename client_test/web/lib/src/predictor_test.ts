import assert from 'node:assert/strict';
import { test } from 'node:test';

import { EXACT_UNITS, type Move, Movement, type Pose, Predictor, type Spot, stepPlayer } from './index.js';
import { type Body, mapOf, snapshot, viewOf } from './test_messages.js';
import { Rig } from './test_rig.js';

const FRAME_MS = 1000 / 60;
const CELLS_A_FRAME = 4 / 60;
const STILL = { moveX: 0, moveY: 0 };
const map = mapOf(
  ['............', '............', '....##......', '............', '............'].map((row) =>
    row.repeat(3),
  ),
);

/** A room with one walker, 100 ms away. Like the server, it applies one input a tick and holds the last for three. */
class Room {
  readonly rig: Rig;
  readonly status = { canMove: true, speed: 13107, radius: 24576, watching: 1 };
  at = { x: 1.5 * EXACT_UNITS, y: 1.5 * EXACT_UNITS };
  teleports = 0;
  paused = false;
  #tick = 0;
  #waiting: (Move & { sequence: number })[] = [];
  #applied = { ...STILL, sequence: 0 };
  #ticksSinceInput = 0;

  constructor(movement = Movement.FREE) {
    this.rig = new Rig().admit({ map, movement });
    const { clock, socket } = this.rig;
    socket.onSend = (body) => {
      if (body.case === 'input') clock.after(50, () => this.paused || this.#waiting.push(body.value));
    };
    clock.after(20, () => this.#run());
    clock.advance(500);
  }

  get spot(): Spot {
    return { x: this.at.x / EXACT_UNITS, y: this.at.y / EXACT_UNITS };
  }

  /** The player's pose in each of the next frames. */
  frames(count: number): Pose[] {
    return Array.from({ length: count }, () => {
      this.rig.clock.advance(FRAME_MS);
      return this.rig.client.picture().poses[0]!;
    });
  }

  walk(x: number, y: number, frames: number): Pose[] {
    this.rig.client.setMove(x, y);
    return this.frames(frames);
  }

  send(body: Body): void {
    this.rig.clock.after(50, () => this.rig.socket.deliver(body));
  }

  #run(): void {
    this.rig.clock.after(50, () => this.#run());
    if (this.paused) return;
    const input = this.#waiting.shift();
    this.#applied = input ?? this.#applied;
    this.#ticksSinceInput = input ? 0 : this.#ticksSinceInput + 1;
    const { moveX, moveY } = this.#ticksSinceInput > 3 ? STILL : this.#applied;
    const status = { ...this.status };
    this.at = stepPlayer(viewOf({ map }, { self: { status } }), this.at, moveX, moveY);
    const self = {
      ...this.at,
      status,
      lastInput: this.#applied.sequence,
      ticksSinceInput: this.#ticksSinceInput,
    };
    const entities = [{ id: 1, x: this.at.x >> 8, y: this.at.y >> 8, teleports: this.teleports }];
    this.send({ case: 'snapshot', value: snapshot(++this.#tick, { self, entities }) });
  }
}

const distance = (a: Spot, b: Spot): number => Math.hypot(a.x - b.x, a.y - b.y);
const longestMove = (path: Spot[]): number =>
  Math.max(...path.slice(1).map((spot, index) => distance(spot, path[index]!)));

test('the player moves and turns in the first frame after a key, wherever in the tick that falls', () => {
  for (let phase = 0; phase < 50; phase += 7) {
    const room = new Room();
    room.rig.clock.advance(phase);
    const [pose] = room.walk(0, 1, 1);
    assert(Math.abs(pose!.y - 1.5 - CELLS_A_FRAME) < 0.001, `${pose!.y} at ${phase} ms`);
    assert.equal(pose!.facing, 0.25);
    assert.deepEqual(room.rig.client.picture().centre, { x: pose!.x, y: pose!.y });
  }
});

test('with prediction off, and on a grid, it waits for the server', () => {
  const off = new Room();
  off.rig.client.prediction = false;
  for (const room of [off, new Room(Movement.GRID)]) {
    const path = room.walk(1, 0, 30);
    assert.equal(path[6]!.x, 1.5);
    assert(path[29]!.x > 2);
  }
});

test('along walls and round corners no frame jumps, and it stops where the server will', () => {
  const room = new Room();
  const legs = [
    [1, -1, 50],
    [0.3, 1, 40],
    [1, 0.4, 61],
    [-1, 1, 70],
    [0, -1, 2],
    [-1, -0.2, 44],
    [0, 0, 1],
  ] as const;
  const path = legs.flatMap(([x, y, frames]) => room.walk(x, y, frames));
  // Being pushed round a corner is a little faster than walking.
  assert(longestMove(path) < CELLS_A_FRAME * 1.25, String(longestMove(path)));
  const rest = room.frames(30);
  assert(rest.every((pose) => distance(pose, room.spot) < 0.001));
  assert(distance(path.at(-1)!, room.spot) < 0.001);
});

test('a shove fades in and never turns a walk back, while a teleport is at once', () => {
  const room = new Room();
  const path = room.walk(1, 0, 20);
  room.at.x -= room.status.speed * 2;
  path.push(...room.frames(30), ...room.walk(0, 0, 1));
  assert(path.slice(1, -1).every(({ x }, index) => x > path[index]!.x));
  assert(distance(room.frames(90).at(-1)!, room.spot) < 0.001);

  room.at.x += EXACT_UNITS;
  room.teleports++;
  assert(Math.abs(longestMove(room.frames(20)) - 1) < 0.001);
});

test('the steps that the server takes while a busy page sends nothing are foreseen', () => {
  const status = { canMove: true, speed: EXACT_UNITS, radius: 24576 };
  const view = viewOf({ map }, { self: { x: EXACT_UNITS / 2, y: EXACT_UNITS / 2, status } });
  const predictor = new Predictor(view);
  predictor.record(1, { moveX: 1000, moveY: 0 });
  predictor.record(2, STILL, 5);
  // The input's own step, and the three for which the server holds it.
  for (let held = 0; held <= 5; held++) {
    assert.deepEqual(predictor.spotAt(held * 1e6), { x: 4.5, y: 0.5 });
    const x = (1.5 + Math.min(held, 3)) * EXACT_UNITS;
    view.apply(snapshot(2 + held, { self: { x, y: EXACT_UNITS / 2, lastInput: 1, ticksSinceInput: held } }));
    predictor.reconcile(held * 1e6);
  }
});

test('keys do nothing for a player who cannot move, or in a paused room', () => {
  const rooted = new Room();
  rooted.status.canMove = false;
  const paused = new Room();
  paused.paused = true;
  paused.send({ case: 'pause', value: { paused: true } });
  for (const room of [rooted, paused]) {
    room.frames(10);
    assert(room.walk(0, 1, 30).every(({ y, facing }) => y === 1.5 && facing === 0));
  }
});
