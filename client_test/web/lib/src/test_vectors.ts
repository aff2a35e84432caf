// Holds the library against the streams of proto/vectors, whose format docs/clients/protocol.md gives.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';

import { BinaryReader } from '@bufbuild/protobuf/wire';

import { type Entity, xAt, yAt } from './entity.js';
import { Forecast } from './forecast.js';
import { Session, type View, maxHealthOf, teamOf } from './index.js';

type Fields = Record<string, unknown>;
export type Step = Record<'from' | 'move' | 'to', [number, number]>;
interface Line extends Fields {
  snapshot?: Fields & { steps?: Step[] };
  pong?: { nonce?: number | string };
}

const VECTORS = '../../proto/vectors';
// The fields that are written even when they are 0 or empty.
const OPTIONAL = new Set(['lair.v1.Event.action']);

export function readLines<Parsed>(name: string): Parsed[] {
  return readFileSync(`${VECTORS}/${name}`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Parsed);
}

export function readStream(name: string): Uint8Array[] {
  const reader = new BinaryReader(readFileSync(`${VECTORS}/${name}`));
  const messages = [];
  while (reader.pos < reader.len) messages.push(reader.bytes());
  return messages;
}

export const hexOf = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');

export const streamNames = (): string[] =>
  readdirSync(`${VECTORS}/streams`).flatMap((file) => (file.endsWith('.bin') ? [file.slice(0, -4)] : []));

const isBlank = (value: unknown): boolean => !value || (Array.isArray(value) && value.length === 0);

/** A message, or one of the library's own objects, as the vectors write it. */
function jsonOf(value: unknown): unknown {
  if (typeof value === 'bigint') return value < 2n ** 53n ? Number(value) : String(value);
  if (value instanceof Uint8Array) return hexOf(value);
  if (Array.isArray(value)) return value.map(jsonOf);
  if (typeof value !== 'object' || value === null) return value;
  const json: Fields = {};
  for (const [key, field] of Object.entries(value as Fields)) {
    if (key.startsWith('$') || field === undefined) continue;
    const written = key === 'client' ? field : jsonOf(field);
    if (isBlank(written) && !OPTIONAL.has(`${String((value as Fields).$typeName)}.${key}`)) continue;
    json[key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)] = written;
  }
  return json;
}

function fieldsOf(view: View, entity: Entity): Fields {
  const { anchor, count, ...rest } = entity;
  return {
    ...rest,
    x: xAt(anchor, view.tick),
    y: yAt(anchor, view.tick),
    vx: anchor.vx,
    vy: anchor.vy,
    team: teamOf(view, entity),
    maxHealth: maxHealthOf(view, entity),
    count: count === 1 ? 0 : count,
  };
}

function repeat(view: View, { from, move }: Step): Step {
  const forecast = new Forecast(view, new Map());
  forecast.at = { x: from[0], y: from[1] };
  const { x, y } = forecast.peek({ moveX: move[0], moveY: move[1] }, 1);
  return { from, move, to: [x, y] };
}

function describe(view: View, steps: Step[] = []): unknown {
  const { x, y, lastInput, ticksSinceInput } = view.self;
  return jsonOf({
    tick: view.tick,
    self: { x, y, lastInput, ticksSinceInput },
    status: view.status,
    room: view.room,
    view: view.entities.map((entity) => fieldsOf(view, entity)),
    departures: view.departures.map(({ entity, died }) => ({ id: entity.id, died })),
    events: view.events,
    steps: steps.map((step) => repeat(view, step)),
  });
}

/** Throws an AssertionError at the first line of the stream that the library does not bear out. */
export function checkStream(name: string): void {
  const messages = readStream(`streams/${name}.bin`);
  const lines = readLines<Line>(`streams/${name}.jsonl`);
  assert.equal(messages.length, lines.length);

  let line: Line = {};
  let told: Fields = {};
  const session = new Session(
    { name: 'Ada' },
    {
      send: (message) => (told.reply = hexOf(message)),
      welcome: (view) => (told.welcome = jsonOf(view.welcome)),
      snapshot: (view) => (told.snapshot = describe(view, line.snapshot?.steps)),
      chat: (chat) => (told.chat = jsonOf(chat)),
      presence: (presence) => (told.presence = jsonOf(presence)),
      message: ({ name, data }) => (told.custom = data === undefined ? { name } : { name, data }),
      notice: (notice) => (told.notice = jsonOf(notice)),
      menu: (menu) => (told.menu = jsonOf(menu ?? {})),
      published: (values) => (told.values = Object.fromEntries(values)),
      pause: (paused) => (told.pause = jsonOf({ paused })),
      pong: (nonce) => (told.pong = nonce),
      end: ({ close, message }) => (told.close = close ? jsonOf(close) : message),
    },
  );

  let standing: Fields = {};
  messages.forEach((message, index) => {
    line = lines[index]!;
    told = {};
    const { menu, published } = session.view;
    const [hadMenu, hadValues] = [menu !== undefined, published.size > 0];
    session.receive(message);

    // The library answers a Ping and applies a Published without showing either.
    const expected: Fields = { ...line };
    delete expected.ping;
    delete expected.published;
    if (line.pong) expected.pong = Number(line.pong.nonce ?? 0);
    if (line.welcome && hadMenu) expected.menu = {};
    if (line.welcome && hadValues) expected.values = {};
    if (line.snapshot) {
      standing = {
        status: line.snapshot.status ?? standing.status,
        room: line.snapshot.room ?? standing.room,
      };
      expected.snapshot = { ...line.snapshot, ...standing };
    }
    const where = `${name}.jsonl:${index + 1}`;
    assert.deepEqual({ where, ...told }, { where, ...expected });
  });
}

/** Throws an AssertionError unless the last message of each senseless stream, and no other, ends the session. */
export function checkRefusals(): void {
  for (const { why, messages } of readLines<{ why: string; messages: string[] }>('refused.jsonl')) {
    const session = new Session({ name: 'Ada' }, { send: () => {} });
    for (const hex of messages) {
      assert.equal(session.ending?.cause, undefined, why);
      session.receive(Buffer.from(hex, 'hex'));
    }
    assert.equal(session.ending?.cause, 'protocolError', why);
  }
}
