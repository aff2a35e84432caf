import { setTimeout } from 'node:timers/promises';

/** It only ever ends a failing test. */
export const DEADLINE_MS = 90_000;

/** Returns the first true result of `probe`. At the deadline it fails, and shows `context()`. */
export async function waitFor<T>(
  what: string,
  probe: () => T | Promise<T>,
  context: () => string = () => '',
): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + DEADLINE_MS; Date.now() < deadline; await setTimeout(50)) {
    const result = await probe();
    if (result) return result;
  }
  throw new Error(`gave up waiting for ${what}\n${context()}`);
}
