import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';

const GAME = `
import { Client, CloseReason, Session, type SocketConstructor, protocol } from 'lair-client';

const standard: SocketConstructor | undefined = globalThis.WebSocket;
const sent: Uint8Array[] = [];
const session = new Session({ name: 'Ada' }, { send: (message) => sent.push(message) });
session.receive(Uint8Array.of(42, 2, 8, CloseReason.KICKED));
// @ts-expect-error The declarations are found, so a wrong type is refused.
const wrong: string = session.view.tick;
console.log(sent.length, session.ending?.close?.reason, typeof Client, protocol.HelloSchema.typeName);
`;

function run(cwd: string, program: string, ...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

test("the packed library compiles and runs in somebody else's project", (context) => {
  const project = mkdtempSync(join(tmpdir(), 'lair-'));
  context.after(() => rmSync(project, { recursive: true }));
  const installed = join(project, 'node_modules/lair-client');
  mkdirSync(installed, { recursive: true });
  run('lib', 'npm', 'pack', '--pack-destination', project);
  const archive = readdirSync(project).find((name) => name.endsWith('.tgz'))!;
  run(project, 'tar', '-xzf', archive, '--strip-components=1', '-C', installed);
  assert.deepEqual(
    readdirSync(join(installed, 'dist')).filter((name) => name.includes('test')),
    [],
  );

  // In place of a registry: only what the package declares is there.
  const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8')) as {
    dependencies: object;
  };
  for (const name of Object.keys(manifest.dependencies)) {
    cpSync(join('node_modules', name), join(project, 'node_modules', name), { recursive: true });
  }

  writeFileSync(join(project, 'game.mts'), GAME);
  const options = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--skipDefaultLibCheck'];
  run(project, resolve('node_modules/.bin/tsc'), ...options, 'game.mts');
  assert.equal(run(project, process.execPath, 'game.mjs'), '1 24 function lair.v1.Hello\n');
});
