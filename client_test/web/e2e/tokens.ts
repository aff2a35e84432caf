import assert from 'node:assert/strict';

import { type Stage, waitFor } from './harness.js';

/** The environment of a server that takes the tokens of `tokenFor`. */
export const SECRET = { LAIR_SECRET: 'a secret of more than thirty-two bytes' };

/** `flags` are those of `lair token`. */
export async function tokenFor(stage: Stage, subject: string, ...flags: string[]): Promise<string> {
  const program = stage.start('lair', ['token', '--subject', subject, ...flags], SECRET);
  await waitFor('the token', () => program.ending !== undefined);
  assert.equal(program.ending, 0, program.stderr);
  return program.stdout.trim();
}
