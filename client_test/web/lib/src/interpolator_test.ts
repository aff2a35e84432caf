import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Interpolator } from './index.js';
import { type SnapshotFields, snapshot, viewOf } from './test_messages.js';

function feed() {
  const view = viewOf();
  const smooth = new Interpolator();
  const record = (tick: number, now: number, fields: SnapshotFields = {}): void => {
    view.apply(snapshot(tick, fields));
    smooth.record(view, now);
  };
  return { smooth, record };
}

const near = (actual: number | undefined, expected: number): void =>
  assert(Math.abs((actual ?? NaN) - expected) < 1e-9, `${actual} is not ${expected}`);

test('it blends places two ticks back, turns the short way, and rests when snapshots stop', () => {
  const { smooth, record } = feed();
  record(1, 0, { entities: [{ id: 5, facing: 240 }] });
  record(2, 50, { entities: [{ id: 5, x: 256, facing: 48 }] });
  record(3, 100);
  near(smooth.poses(125)[0]?.x, 0.5);
  near(smooth.poses(125)[0]?.facing, 16 / 256);
  assert.equal(smooth.viewDelay(125), 384);
  assert.deepEqual([smooth.poses(9000)[0]?.x, smooth.viewDelay(9000)], [1, 0]);
});

test('a teleport is not blended, and one who left is drawn until the picture reaches that tick', () => {
  const { smooth, record } = feed();
  record(1, 0, { entities: [{ id: 5 }, { id: 6, name: 'Ada' }] });
  record(2, 50, { left: [2], entities: [{ id: 5, x: 2560, teleports: 1 }] });
  const drawn = (now: number) => smooth.poses(now).map(({ x, entity }) => [x, entity.name]);
  assert.deepEqual(drawn(140), [
    [0, ''],
    [0, 'Ada'],
  ]);
  assert.deepEqual(drawn(160), [[10, '']]);
});

test('jitter of most of a tick barely changes the pace', () => {
  const { smooth, record } = feed();
  let last = 0;
  for (let tick = 1; tick < 200; tick++) {
    record(tick, tick * 50 + ((tick * 17) % 40), tick === 1 ? { entities: [{ id: 5, vx: 256 }] } : {});
    const { x } = smooth.poses(tick * 50 + 45)[0]!;
    if (tick > 5) assert(Math.abs(x - last - 1) < 0.05, `it moved ${x - last} in tick ${tick}`);
    last = x;
  }
});

test('the steps of a paused room only go forwards', () => {
  const { smooth, record } = feed();
  for (let tick = 1; tick <= 5; tick++) record(tick, tick * 50);
  assert.equal(smooth.tickAt(5000), 5);
  record(6, 5000);
  assert.deepEqual([smooth.tickAt(5000), smooth.tickAt(5200)], [5, 6]);
});
