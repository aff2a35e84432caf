import assert from 'node:assert/strict';
import { test } from 'node:test';

import { CloseReason } from './index.js';
import { snapshot } from './test_messages.js';
import { Rig } from './test_rig.js';

/** Runs the clock up to the next try, and returns how long that took. */
function awaitRetry({ client, clock, sockets }: Rig): number {
  assert.equal(client.state.phase, 'reconnecting');
  const [wait, before] = [client.state.retryAt - clock.now(), sockets.length];
  clock.advance(wait - 1);
  assert.equal(sockets.length, before);
  clock.advance(1);
  assert.equal(sockets.length, before + 1);
  return wait;
}

function fail(rig: Rig): number {
  const { socket } = rig;
  socket.fire('error');
  socket.fire('close');
  return awaitRetry(rig);
}

test('a lost connection resumes the seat, with no join token and no stale acknowledgement or press', () => {
  const rig = new Rig({ hello: { name: 'Ada', token: 'jwt', openPrivateRoom: true } }).admit();
  rig.socket.deliver({ case: 'snapshot', value: snapshot(9, { entities: [{ id: 1 }] }) });
  fail(rig);
  assert.equal(rig.client.picture().poses.length, 1);
  rig.client.press(0);
  const { name, room, resumeToken, token, openPrivateRoom } = rig.admit().socket.hello;
  assert.deepEqual([name, room, resumeToken, token, openPrivateRoom], ['Ada', 'r1', 'secret', '', false]);
  rig.clock.advance(50);
  assert.deepEqual(
    rig.socket.inputs.map(({ ackTick, buttons }) => [ackTick, buttons]),
    [[0n, 0]],
  );
  assert.deepEqual([rig.client.state.phase, rig.client.picture().poses], ['playing', []]);
});

test('the wait doubles up to a limit, and starts again only after a connection that lasted', () => {
  const rig = new Rig();
  assert.deepEqual(
    Array.from({ length: 7 }, () => fail(rig)),
    [250, 500, 1000, 2000, 4000, 8000, 8000],
  );
  assert.equal(fail(rig.admit()), 8000);
  rig.admit().clock.advance(5000);
  assert.equal(fail(rig), 250);
  assert.equal(fail(new Rig({ random: () => 0 })), 125);
});

test('it gives up after maxRetries, and retryNow skips a wait', () => {
  const rig = new Rig({ maxRetries: 1 });
  rig.socket.fire('close');
  rig.client.retryNow();
  rig.client.retryNow();
  rig.socket.fire('close');
  assert.equal(rig.sockets.length, 2);
  assert.deepEqual(rig.client.state, {
    phase: 'ended',
    ending: { cause: 'lost', message: 'The server cannot be reached.' },
  });
});

test("a Close's word on retrying is kept", () => {
  const rig = new Rig();
  rig.refuse(CloseReason.ROOM_FULL, 5000);
  assert.equal(awaitRetry(rig), 5250);
  rig
    .admit()
    .socket.deliver({ case: 'close', value: { reason: CloseReason.REPLACED, message: 'Taken over.' } });
  rig.socket.fire('close');
  rig.clock.advance(60_000);
  const { state, seat } = rig.client;
  assert.equal(state.phase, 'ended');
  assert.deepEqual([state.ending.message, state.ending.close?.reason], ['Taken over.', CloseReason.REPLACED]);
  assert.deepEqual([rig.sockets.length, seat], [2, undefined]);
});

test('a stored seat is tried first, then its room, then its world, and then it is over', () => {
  const seat = { world: 'meadow', room: 'r7', resumeToken: 'old' };
  const rig = new Rig({ seat, hello: { name: 'Ada', playerClass: 'archer', token: 'jwt' } });
  const hellos = [CloseReason.SEAT_GONE, CloseReason.UNKNOWN_ROOM, CloseReason.UNKNOWN_ROOM].map((reason) =>
    rig.refuse(reason),
  );
  assert.deepEqual(
    hellos.map(({ world, room, resumeToken, playerClass, token }) => [
      world,
      room,
      resumeToken,
      playerClass,
      token,
    ]),
    [
      ['', 'r7', 'old', '', ''],
      ['meadow', 'r7', '', 'archer', 'jwt'],
      ['meadow', '', '', 'archer', 'jwt'],
    ],
  );
  assert.equal(rig.client.state.phase, 'ended');
});

test('a room that was never joined is not swapped for another, nor is any with rejoin off', () => {
  const linked = new Rig({ hello: { name: 'Ada', room: 'gone' } });
  linked.refuse(CloseReason.UNKNOWN_ROOM);
  const strict = new Rig({ rejoin: false }).admit();
  fail(strict);
  strict.refuse(CloseReason.SEAT_GONE);
  assert.deepEqual([linked.client.state.phase, strict.client.state.phase], ['ended', 'ended']);
});

test('a spectator comes back to the same room', () => {
  const rig = new Rig({ rejoin: false, hello: { name: 'Ada', spectate: true } });
  fail(rig.admit({ playerId: 0, resumeToken: '' }));
  const { room, spectate } = rig.admit().socket.hello;
  assert.deepEqual([room, spectate], ['r1', true]);
});

test('with timers held back for a minute, snapshots keep the inputs going', () => {
  const rig = new Rig();
  rig.clock.shortestTimer = 61_000;
  rig.admit();
  for (let tick = 1; tick <= 1200; tick++) {
    rig.clock.advance(50);
    rig.socket.deliver({ case: 'snapshot', value: snapshot(tick) });
  }
  assert.deepEqual([rig.socket.inputs.length, rig.socket.inputs.at(-1)?.ackTick], [1200, 1200n]);
});

test('a tab that was frozen for a minute does not blame the server, and comes back as a new player', () => {
  const rig = new Rig().admit();
  rig.clock.freeze(60_000);
  rig.clock.advance(0);
  assert.equal(rig.client.state.phase, 'playing');
  rig.socket.deliver({
    case: 'close',
    value: { reason: CloseReason.SILENT, retry: true, retryAfterMs: 500 },
  });
  awaitRetry(rig);
  rig.refuse(CloseReason.SEAT_GONE);
  rig.admit({ playerId: 2, resumeToken: 'new' });
  assert.deepEqual([rig.client.state.phase, rig.client.view.welcome.playerId], ['playing', 2]);
  assert.deepEqual(rig.client.seat, { world: 'keep', room: 'r1', resumeToken: 'new' });
});
