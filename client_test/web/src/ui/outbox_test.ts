import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Outbox } from './outbox.js';

function after(...lines: string[]): Outbox {
  const outbox = new Outbox();
  for (const line of lines) outbox.sent(line, 0);
  return outbox;
}

test('the refused line is found, whether or not its refusal overtakes an earlier echo', () => {
  const inOrder = after('one', 'two');
  assert.deepEqual([inOrder.echoed('one'), inOrder.refused()], [[], ['two']]);
  const overtaken = after('one', 'two');
  assert.deepEqual([overtaken.refused(), overtaken.echoed('one')], [[], ['two']]);
});

test("another spectator's line is no echo, and one with its control characters spelt out is", () => {
  const outbox = after('a\u202eb', 'two');
  outbox.echoed('hello');
  outbox.echoed('a\\xe2\\x80\\xaeb');
  assert.deepEqual(outbox.refused(), ['two']);
});

test('a line that never had an answer does not hold back a later refusal', () => {
  const outbox = after('lost');
  outbox.sent('refused', 60_000);
  assert.deepEqual(outbox.refused(), ['refused']);
});
