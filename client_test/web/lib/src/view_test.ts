import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  Form,
  ProtocolError,
  hasLineOfSight,
  isActing,
  isDead,
  isDuelling,
  loomingArea,
  spotOf,
  stepPlayer,
} from './index.js';
import { type SnapshotFields, mapOf, snapshot, viewOf, welcome } from './test_messages.js';

const THREE = { entities: [{ id: 7 }, { id: 8, x: 256, vx: -64, facing: 1 }, { id: 9 }] };

test('changes, departures and whole entities apply in that order', () => {
  const view = viewOf({}, THREE);
  const mover = view.find(8)!;
  view.apply(snapshot(3, { changes: [(1 << 4) | 2 | 8, 5, 40, 4, 2], left: [0, 3], entities: [{ id: 4 }] }));
  assert.deepEqual(
    view.entities.map(({ id }) => id),
    [8, 4],
  );
  assert.deepEqual([spotOf(view, mover), mover.facing, mover.health], [{ x: 0.5, y: 0 }, 254, 40]);
  assert.deepEqual(
    view.departures.map(({ entity, died }) => [entity.id, entity.state, died]),
    [
      [7, 0, false],
      [9, 2, true],
    ],
  );
  assert.equal(view.find(9), undefined);

  view.apply(snapshot(4, { entities: [{ id: 8, name: 'Ada', x: 256, vx: 128 }] }));
  assert.equal(view.entities[0], mover);
  assert.deepEqual([mover.name, spotOf(view, mover).x, view.departures], ['Ada', 1, []]);
});

test('an action starts in its snapshot, by the order before any departure', () => {
  const view = viewOf({}, THREE);
  view.apply(snapshot(5, { actions: [1, 2, 30], left: [0] }));
  assert.deepEqual(view.find(8)?.action, { type: 2, startTick: 5, duration: 30 });
  assert.equal(view.find(9)?.action, undefined);
});

test('the tick and self carry on when a snapshot leaves them out', () => {
  const view = viewOf({}, { self: { x: 100, y: 200, vx: 7, vy: -9, lastInput: 2 ** 32 - 1 } });
  view.apply(snapshot(undefined));
  view.apply(snapshot(undefined));
  assert.deepEqual([view.tick, view.self.x, view.self.y, view.self.lastInput], [3, 114, 182, 1]);
});

test('a snapshot that does not fit the view is a protocol error', () => {
  const broken: [number, SnapshotFields, RegExp][] = [
    [1, {}, /came after tick 1/],
    [2, { changes: [1, 0, 0] }, /cut off/],
    [2, { changes: [(3 << 4) | 4, 1] }, /outside the view/],
    [2, { changes: [0xffffffff] }, /outside the view/],
    [2, { left: [4, 0] }, /outside the view/],
    [2, { actions: [3, 0, 1] }, /outside the view/],
    [2, { actions: [0, 0] }, /cut off/],
  ];
  for (const [tick, fields, message] of broken) {
    const view = viewOf({}, THREE);
    assert.throws(
      () => view.apply(snapshot(tick, fields)),
      (error) => error instanceof ProtocolError && message.test(error.message),
    );
    assert.equal(view.entities.length, 3);
  }
});

test('the status and the room last until they are sent again, and a Welcome empties all', () => {
  const status = { speed: 5, respawnTick: 90n, abilities: [{ readyTick: 12n }] };
  const view = viewOf(
    {},
    { ...THREE, self: { status }, room: { endsTick: 2n ** 40n }, events: [{ type: 1 }] },
  );
  assert.equal(view.events.length, 1);
  view.apply(snapshot(2, { self: { x: 3 } }));
  assert.deepEqual(
    [
      view.self.x,
      view.status.respawnTick,
      view.status.abilities[0]?.readyTick,
      view.room.endsTick,
      view.events,
    ],
    [3, 90, 12, 2 ** 40, []],
  );
  view.reset(welcome());
  assert.deepEqual(
    [view.tick, view.entities, view.find(7), view.status.speed, view.room.endsTick],
    [0, [], undefined, 0, 0],
  );
});

test('an index outside a table gives an empty name', () => {
  const view = viewOf({ kinds: [{ name: 'wolf' }], states: ['idle'], stats: [{ name: 'gold' }] });
  assert.deepEqual([view.kindName(0), view.stateName(0), view.statName(0)], ['wolf', 'idle', 'gold']);
  assert.equal(
    view.kindName(1) + view.stateName(1) + view.statName(1) + view.actionName(0) + view.eventName(0),
    '',
  );
});

test('a closed door is a wall, to walking and to sight, and an open one is not', () => {
  const map = mapOf(['.#.', '...', '.#.'], [{ x: 1, y: 1, width: 1, height: 1 }]);
  const view = viewOf({ map }, { self: { status: { canMove: true, speed: 65536, radius: 16384 } } });
  const probe = () => [
    hasLineOfSight(view, { x: 0.5, y: 1.5 }, { x: 2.5, y: 1.5 }),
    stepPlayer(view, { x: 32768, y: 98304 }, 1000, 0).x,
  ];
  assert.deepEqual(probe(), [false, 49152]);
  view.apply(snapshot(2, { room: { openDoors: [0] } }));
  assert.deepEqual(probe(), [true, 98304]);
  assert.deepEqual(
    [view.isWall(1, 0), view.isWall(-1, 0), view.isWall(0, 3), view.isWall(2, 2)],
    [true, true, true, false],
  );
});

test('the face of a wall can be seen, and nothing behind it', () => {
  const view = viewOf({ map: mapOf(['....', '..#.', '....']) });
  const from = { x: 0.5, y: 1.5 };
  const seen = [
    [2.5, 1.5],
    [3.5, 1.5],
    [3.5, 0.1],
    [0.5, 0.5],
    [NaN, 0],
  ].map(([x = 0, y = 0]) => hasLineOfSight(view, from, { x, y }));
  assert.deepEqual(seen, [true, false, true, true, false]);
});

test('conditions come from kinds, states and actions', () => {
  const view = viewOf(
    {
      kinds: [{ maxHealth: 9 }, {}],
      states: ['idle', 'duel_wait'],
      actions: [{ form: Form.AREA, landsAfter: 2 }],
    },
    {
      entities: [
        { id: 1, state: 1 },
        { id: 2, kind: 1, action: { startTick: 1n, duration: 3 } },
      ],
    },
  );
  assert.deepEqual(
    view.entities.map((entity) => [isDead(view, entity), isDuelling(view, entity)]),
    [
      [true, true],
      [false, false],
    ],
  );
  const phases = [2, 3, 4].map((tick) => {
    view.apply(snapshot(tick));
    return [isActing(view, view.find(2)!), loomingArea(view, view.find(2)!) !== undefined];
  });
  assert.deepEqual(phases, [
    [true, true],
    [true, false],
    [false, false],
  ]);
});
