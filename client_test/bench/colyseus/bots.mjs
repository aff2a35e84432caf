// Starts the server, connects the bots, checks what the SDK clients decode and prints the result.
/* global Buffer, console, fetch, performance, process, setTimeout */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Client } from '@colyseus/sdk';
import { unpack } from './packed.mjs';
import { SCALE, TICK_MS, VIEW, walker } from './world.mjs';

const HOST = '127.0.0.1', SDK_CLIENTS = 3, GROUPS = 10;
const JOIN_ROOM = 10, ROOM_DATA_BYTES = 17, MOVE = 0, DELTA = 1;

function fail(why) { console.error(`colyseus: ${why}`); process.exit(1); }

function readOptions() {
  const defaults = { players: '500', monsters: '10000', seconds: '20', sync: 'schema' };
  const limits = { players: [1, 5000], monsters: [0, 100000], seconds: [1, 300] };
  const options = {};
  for (const name in defaults) options[name] = { type: 'string', default: defaults[name] };
  let values;
  try { ({ values } = parseArgs({ options })); } catch {
    fail('usage: bots.mjs [--players P] [--monsters M] [--seconds S] [--sync schema|bytes]');
  }
  for (const [name, [min, max]] of Object.entries(limits)) {
    const value = values[name] = Number(values[name]);
    if (!Number.isInteger(value) || value < min || value > max) fail(`--${name} takes ${min} to ${max}`);
  }
  if (values.sync !== 'schema' && values.sync !== 'bytes') fail('--sync takes schema or bytes');
  return values;
}
const options = readOptions(), { players, monsters, seconds, sync } = options;

const server = spawn('taskset', [
  '-c', '0', process.execPath, `${import.meta.dirname}/server.mjs`, JSON.stringify(options),
], { stdio: ['ignore', 2, 2, 'ipc'], serialization: 'advanced' });
server.on('exit', () => fail('the server stopped early'));
process.on('exit', () => server.kill('SIGKILL'));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => fail(`stopped by ${signal}`));
setTimeout(() => fail('out of time'), (seconds + 300) * 1000);
const [{ port, roomId }] = await once(server, 'message');

/** A short masked binary WebSocket frame. */
function frame(...payload) {
  const mask = [0x5a, 0xc3, 0x17, 0x8e];
  return Buffer.from([0x82, 0x80 | payload.length, ...mask, ...payload.map((b, i) => b ^ mask[i % 4])]);
}
const moveFrames = Array.from({ length: 256 }, (_, heading) => frame(ROOM_DATA_BYTES, MOVE, heading));
const sink = Buffer.alloc(1 << 16);

/** Joins by hand, then discards all that it receives. */
async function rawBot(id) {
  const reply = await fetch(`http://${HOST}:${port}/matchmake/joinById/${roomId}`, {
    method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ id }),
  });
  assert(reply.ok, `seat ${id} refused`);
  const seat = await reply.json();
  const { promise: joined, resolve } = Promise.withResolvers();
  let greeting = '';
  const callback = (length) => {
    if (greeting === null) return;
    // The first frame after the HTTP upgrade is JOIN_ROOM, which wants an acknowledgement.
    greeting += sink.latin1Slice(0, length);
    const end = greeting.indexOf('\r\n\r\n'), first = greeting.slice(end + 4);
    if (end < 0 || first.length < 5) return;
    assert.equal(first.charCodeAt(first.charCodeAt(1) < 126 ? 2 : 4), JOIN_ROOM);
    greeting = null;
    socket.write(frame(JOIN_ROOM));
    resolve();
  };
  const socket = connect({ host: HOST, port, noDelay: true, onread: { buffer: sink, callback } });
  socket.on('close', () => fail(`bot ${id} lost its connection`));
  socket.write(`GET /${seat.processId}/${roomId}?sessionId=${seat.sessionId} HTTP/1.1\r\nHost: ${HOST}\r\n` +
    'Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n' +
    `Sec-WebSocket-Key: ${Buffer.alloc(16, id).toString('base64')}\r\n\r\n`);
  await joined;
  return { next: walker(id), send: (heading) => socket.write(moveFrames[heading]) };
}

/** Joins through the official SDK and decodes every patch. */
async function sdkBot(id) {
  const room = await new Client(`http://${HOST}:${port}`).joinById(roomId, { id });
  const unpacked = {};
  room.onMessage(DELTA, (bytes) => unpack(bytes, unpacked));
  return {
    next: walker(id),
    send: (heading) => room.sendBytes(MOVE, Uint8Array.of(heading)),
    entities: () => (sync === 'schema' ? room.state.toJSON().entities : unpacked),
  };
}

const bots = [];
for (let id = 0; id < players; id++) bots.push(await (id < SDK_CLIENTS ? sdkBot : rawBot)(id));
await sleep(500);  // the last acknowledgement is on its way

// The bots take turns in groups, which spreads their inputs over the tick.
let turn = 0, due = performance.now();
(function sendInputs() {
  for (due = Math.max(due, performance.now() - 4 * TICK_MS); due <= performance.now(); due += TICK_MS / GROUPS) {
    for (let id = turn++ % GROUPS; id < players; id += GROUPS) bots[id].send(bots[id].next());
  }
  setTimeout(sendInputs, Math.max(1, due - performance.now()));
})();

server.send('play');
const [{ start, end, rssKb, truth }] = await once(server, 'message');
await sleep(500);  // the last patch is on its way

// Each SDK client holds exactly what a brute-force scan of the final world says it sees.
let verified = 0;
bots.slice(0, SDK_CLIENTS).forEach((bot, id) => {
  const expected = {};
  truth.x.forEach((x, i) => {
    const y = truth.y[i], dx = x - truth.x[id], dy = y - truth.y[id];
    if (dx * dx + dy * dy > VIEW * VIEW) return;
    expected[i] = {
      kind: i < players ? 0 : 1, x: (x * SCALE) | 0, y: (y * SCALE) | 0,
      facing: truth.facing[i], state: truth.state[i], hp: truth.hp[i],
    };
    verified++;
  });
  assert.deepEqual(bot.entities(), expected, `client ${id} holds a wrong view`);
});

const ticks = end.tick - start.tick, elapsed = (end.ms - start.ms) / 1000;
const change = (key) => end[key] - start[key];
const round = (value, digits) => Number(value.toFixed(digits));
const { dependencies } = JSON.parse(readFileSync(`${import.meta.dirname}/package.json`));
console.log(JSON.stringify({
  name: 'colyseus', sync, players, monsters, seconds,
  ticks_per_s: round(ticks / elapsed, 2),
  cpu_ms_per_tick: round((change('user') + change('system')) / 1000 / ticks, 3),
  user_ms_per_tick: round(change('user') / 1000 / ticks, 3),
  sys_ms_per_tick: round(change('system') / 1000 / ticks, 3),
  down_bytes_per_client_per_s: round(change('bytes') / players / elapsed, 0),
  down_bytes_per_client_per_tick: round(change('bytes') / players / ticks, 1),
  inputs_per_client_per_s: round(change('inputs') / players / elapsed, 2),
  mean_in_view: round(change('viewed') / players / ticks, 1),
  peak_rss_mb: round(rssKb / 1024, 1),
  verified_entities: verified,
  node: process.versions.node,
  colyseus: dependencies['@colyseus/core'],
}));
process.exit(0);
