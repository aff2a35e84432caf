import assert from 'node:assert/strict';
import { test } from 'node:test';

import { type Client, Movement } from './index.js';
import { snapshot, welcome } from './test_messages.js';
import { Rig } from './test_rig.js';

const messageOf = ({ state }: Client): string => ('ending' in state ? state.ending.message : '');

test('it opens the socket as told, says Hello, and plays from the Welcome on', () => {
  const rig = new Rig({ protocols: ['lair', 'bearer.00'], hello: { name: 'Ada', spectate: true } });
  const phases = [rig.client.state.phase];
  rig.client.on('state', ({ phase }) => phases.push(phase));
  rig.clock.advance(500);
  assert.equal(rig.client.say('too soon'), false);
  const { url, protocols, hello, sent } = rig.admit().socket;
  assert.deepEqual([url, protocols], ['ws://127.0.0.1/play', ['lair', 'bearer.00']]);
  assert.deepEqual([hello.protocolVersion, hello.name, hello.spectate, sent.length], [1, 'Ada', true, 1]);
  assert.deepEqual(phases, ['connecting', 'playing']);
});

test('one input goes each tick, and acknowledges the last snapshot even across a second Welcome', () => {
  const { clock, socket } = new Rig().admit();
  clock.advance(50);
  socket.deliver({ case: 'snapshot', value: snapshot(40) });
  clock.advance(50);
  socket.deliver({ case: 'welcome', value: welcome({ tickRate: 10 }) });
  clock.advance(200);
  socket.deliver({ case: 'snapshot', value: snapshot(40) });
  assert.deepEqual(
    socket.inputs.map(({ sequence, ackTick }) => [sequence, ackTick]),
    [
      [1, 0n],
      [2, 40n],
      [3, 40n],
      [4, 40n],
    ],
  );
});

test('a stall is followed by one input, and not by a burst', () => {
  const { clock, socket } = new Rig().admit();
  clock.freeze(3000);
  clock.advance(49);
  assert.equal(socket.inputs.length, 1);
});

test('in a free world the move is the mean of the tick, and on a grid a tap is a whole step', () => {
  const expected = {
    [Movement.FREE]: [
      [200, 0],
      [-707, 707],
    ],
    [Movement.GRID]: [
      [1000, 0],
      [-707, 707],
    ],
  };
  for (const movement of [Movement.FREE, Movement.GRID]) {
    const { client, clock, socket } = new Rig().admit({ movement });
    client.setMove(1, 0);
    clock.advance(10);
    client.setMove(NaN, 0);
    clock.advance(40);
    client.setMove(-1, 1);
    clock.advance(50);
    assert.deepEqual(
      socket.inputs.map(({ moveX, moveY }) => [moveX, moveY]),
      expected[movement],
    );
  }
});

test('a press between two ticks is sent once, with the aim that it was made with', () => {
  const { client, clock, socket } = new Rig().admit();
  client.setAim({ turns: -0.25 });
  client.hold(1, true);
  client.hold(1, false);
  client.press(-1);
  client.hold(0, true);
  client.setAim({ point: { x: 1.5, y: 2 } });
  clock.advance(100);
  client.hold(0, false);
  client.setAim({ targetId: 9 });
  clock.advance(50);
  assert.deepEqual(
    socket.inputs.map(({ buttons, aim, targetPoint, targetId }) => [buttons, aim, targetPoint?.x, targetId]),
    [
      [3, 49152, undefined, 0],
      [1, undefined, 384, 0],
      [0, undefined, undefined, 9],
    ],
  );
});

test('it answers pings, and times its own', () => {
  const { client, clock, socket } = new Rig().admit();
  socket.onSend = (body) => {
    if (body.case === 'ping')
      clock.after(80, () => socket.deliver({ case: 'pong', value: { nonce: body.value.nonce } }));
  };
  socket.deliver({ case: 'ping', value: { nonce: 2n ** 63n } });
  assert(socket.sent.some((body) => body.case === 'pong' && body.value.nonce === 2n ** 63n));
  clock.advance(2500);
  assert.equal(client.roundTripMs, 80);
  assert.equal(socket.sent.filter((body) => body.case === 'ping').length, 3);
});

test('chat and a choice of whom to watch pass, until a listener is removed', () => {
  const { client, socket } = new Rig().admit();
  const heard: string[] = [];
  const stop = client.on('chat', ({ name, text }) => heard.push(`${name}: ${text}`));
  assert(client.say('hi'));
  client.watch(4);
  socket.deliver({ case: 'chat', value: { name: 'Bo', text: '<b>' } });
  stop();
  socket.deliver({ case: 'chat', value: { name: 'Bo', text: 'unheard' } });
  assert.deepEqual(heard, ['Bo: <b>']);
  const [, say, watch] = socket.sent;
  assert(
    say?.case === 'say' && say.value.text === 'hi' && watch?.case === 'watch' && watch.value.playerId === 4,
  );
});

test('a long pause is told once, and is no reason to time out or to stop sending', () => {
  const { client, clock, socket } = new Rig().admit();
  const told: boolean[] = [];
  client.on('pause', (paused) => told.push(paused));
  for (let second = 0; second < 60; second++) {
    socket.deliver({ case: 'pause', value: { paused: true } });
    clock.advance(1000);
  }
  assert.deepEqual([client.paused, client.state.phase, socket.inputs.length], [true, 'playing', 1200]);
  socket.deliver({ case: 'pause', value: { paused: false } });
  assert.deepEqual(told, [true, false]);
});

test('leaving frees the seat, disconnecting keeps it, and neither leaves a timer', () => {
  for (const [method, last, token] of [
    ['leave', 'leave', undefined],
    ['disconnect', 'hello', 'secret'],
  ] as const) {
    const { client, clock, socket, sockets } = new Rig().admit();
    client[method]();
    socket.fire('close');
    assert.deepEqual(
      [socket.sent.at(-1)?.case, socket.closed, client.seat?.resumeToken],
      [last, true, token],
    );
    assert.deepEqual([client.state.phase, clock.timersSet, sockets.length], ['ended', 0, 1]);
  }
});

test('nonsense from the server ends the client, and an unknown message does not', () => {
  const nonsense: [(rig: Rig) => void, RegExp][] = [
    [({ socket }) => socket.fire('message', 'hello'), /not a Lair server: it sent text/],
    [({ socket }) => socket.fire('message', Uint8Array.of(10, 9).buffer), /does not parse/],
    [({ socket }) => socket.deliver({ case: 'snapshot', value: snapshot(1) }), /before the Welcome/],
    [({ socket }) => socket.deliver({ case: 'welcome', value: welcome({ tickRate: 0 }) }), /tick rate is 0/],
  ];
  for (const [send, message] of nonsense) {
    const rig = new Rig();
    rig.socket.fire('open');
    rig.socket.fire('message', Uint8Array.of((15 << 3) | 2, 0).buffer);
    assert.equal(rig.client.state.phase, 'connecting');
    send(rig);
    assert.deepEqual([rig.client.state.phase, rig.socket.closed], ['ended', true]);
    assert.match(messageOf(rig.client), message);
  }
});

test('silence ends a connection, whether it is playing or has yet to open', () => {
  for (const { client, clock } of [new Rig().admit(), new Rig()]) {
    clock.advance(9900);
    assert.equal(messageOf(client), '');
    clock.advance(100);
    assert.deepEqual(
      [client.state.phase, messageOf(client)],
      ['reconnecting', 'The server does not answer.'],
    );
  }
});

test("others' joins and leaves are passed on", () => {
  const { client, socket } = new Rig().admit();
  const heard: [string, boolean][] = [];
  client.on('presence', ({ name, joined }) => heard.push([name, joined]));
  for (const joined of [true, false]) socket.deliver({ case: 'presence', value: { name: 'Bo', joined } });
  assert.deepEqual(heard, [
    ['Bo', true],
    ['Bo', false],
  ]);
});
