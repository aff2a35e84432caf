// The built programs, in the background. LAIR_TEST_BIN names their folder, and LAIR_TEST_WEB that of the
// pages if they are not the server's own.
import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';

import { waitFor } from './waiting.js';

export class Program {
  stdout = '';
  stderr = '';
  /** The exit status or the signal, once it has ended. */
  ending: number | string | undefined;
  readonly #child: ChildProcess;

  constructor(name: string, args: string[], env: Record<string, string> = {}) {
    const path = resolve(process.env.LAIR_TEST_BIN ?? '../../build/release/bin', name);
    this.#child = spawn(path, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
    this.#child.stdout?.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => (this.stderr += text));
    this.#child.on('error', (error) => (this.stderr += error.message));
    this.#child.on('close', (status, signal) => (this.ending = status ?? signal ?? undefined));
  }

  waitForStderr(pattern: RegExp): Promise<RegExpExecArray> {
    const probe = (): RegExpExecArray | null => {
      const found = pattern.exec(this.stderr);
      assert(found ?? this.ending === undefined, `it ended without writing ${pattern}\n${this.stderr}`);
      return found;
    };
    return waitFor(String(pattern), probe, () => this.stderr);
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.#child.kill(signal);
    await waitFor(
      'the program to end',
      () => this.ending !== undefined,
      () => this.stderr,
    ).finally(() => this.#child.kill('SIGKILL'));
  }
}

/** `lair serve` on free loopback ports. */
export class Server extends Program {
  readonly adminToken: string;

  constructor(args: string[], env: Record<string, string> = {}) {
    const adminToken = randomUUID();
    const ports = ['--port', '0', '--http-port', '0', '--admin-port', '0'];
    // As a variable, so that a test's own --web wins.
    const pages = process.env.LAIR_TEST_WEB && { LAIR_WEB: process.env.LAIR_TEST_WEB };
    // Nobody collects a test's results, which a stopping server would wait for.
    const settings = { LAIR_ADMIN_TOKEN: adminToken, LAIR_DRAIN_SECONDS: '0', ...pages, ...env };
    super('lair', ['serve', ...args, ...ports], settings);
    this.adminToken = adminToken;
  }

  /** For TCP clients. */
  get address(): string {
    return this.#logged(/listening on (127\.0\.0\.1:\d+)/);
  }
  /** The game's page, ending in a slash. */
  get playUrl(): string {
    return this.#logged(/play at (http:\/\/127\.0\.0\.1:\d+\/)/);
  }
  /** The debugger's page, ending in a slash and with no token. */
  get adminUrl(): string {
    return this.#logged(/admin at (http:\/\/127\.0\.0\.1:\d+\/)/);
  }

  /** Calls a route below /admin/, which must succeed. */
  async admin<Answer = unknown>(method: string, route: string, body?: unknown): Promise<Answer> {
    const response = await fetch(`${this.adminUrl}admin/${route}`, {
      method,
      headers: { Authorization: `Bearer ${this.adminToken}` },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    assert(response.ok, `${method} /admin/${route}: ${response.status} ${text}`);
    return JSON.parse(text || 'null') as Answer;
  }

  #logged(pattern: RegExp): string {
    return pattern.exec(this.stderr)?.[1] ?? assert.fail(`the log lacks ${pattern}\n${this.stderr}`);
  }
}
