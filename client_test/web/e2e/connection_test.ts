import assert from 'node:assert/strict';

import { CloseReason } from 'lair-client';
import type { Page } from 'playwright-core';

import { type Server, scenario, waitFor } from './harness.js';
import { CORNERS, YARD, enter, joined, seenAt, walk } from './playing.js';

async function roster(server: Server): Promise<[id: number, connected: boolean][]> {
  const room = await server.admin<{ roster: { id: number; connected: boolean }[] }>('GET', 'rooms/yard');
  return room.roster.map(({ id, connected }) => [id, connected]);
}

async function showsReason(page: Page, text: string | RegExp): Promise<void> {
  await page.locator('#connection-reason', { hasText: text }).waitFor();
}

scenario('a cut connection is shown, and it and a reload resume the same player', async (stage) => {
  const server = await stage.serve([stage.world('yard', YARD), '--resume-seconds', '600']);
  const relay = await stage.relay(server.playUrl);
  const { page, id } = await enter(stage, relay.url, 'Ada');
  await walk(page, ['d'], CORNERS.topRight);

  relay.refusing = true;
  relay.cut();
  await showsReason(page, /connection was lost|cannot be reached/);
  await waitFor('the server to notice', async () => (await roster(server))[0]?.[1] === false);
  relay.refusing = false;
  await page.locator('#connection').waitFor({ state: 'hidden' });
  assert.equal(await joined(page), id);
  await seenAt(page, id, CORNERS.topRight);
  await walk(page, ['w', 'a'], CORNERS.topLeft);

  await page.reload();
  assert.equal(await joined(page), id);
  assert.deepEqual(await roster(server), [[id, true]]);

  await page.click('#leave');
  await waitFor('the seat to be freed', async () => (await roster(server)).length === 0);
});

scenario("a kick is shown in the server's words, and is not retried", async (stage) => {
  const server = await stage.serve([stage.world('yard', YARD)]);
  const { page, id } = await enter(stage, server.playUrl, 'Ada');
  await server.admin('DELETE', `rooms/yard/players/${id}`);
  await page.locator('#connection').waitFor();
  const state = await page.evaluate(() => window.lair.client!.state);
  assert.equal(state.phase, 'ended');
  assert.equal(state.ending.close?.reason, CloseReason.KICKED);
  await showsReason(page, state.ending.close.message);

  await page.goto(`${server.playUrl}#room=nowhere`);
  await page.locator('#lobby-error', { hasText: /room/i }).waitFor();
});

scenario('a frozen tab whose seat has expired comes back by itself, as a new player', async (stage) => {
  const server = await stage.serve([
    stage.world('yard', YARD),
    '--silence-seconds',
    '3',
    '--resume-seconds',
    '1',
  ]);
  const { page, id } = await enter(stage, server.playUrl, 'Ada');
  const devtools = await page.context().newCDPSession(page);
  // It stops timers, frames and messages alike, which a headless browser's own freezing does not.
  await devtools.send('Debugger.enable');
  await devtools.send('Debugger.pause');
  await waitFor('the seat to expire', async () => (await roster(server)).length === 0);
  await devtools.send('Debugger.disable');

  await page.waitForFunction((old) => window.lair.client!.view.welcome.playerId !== old, id);
  await joined(page);
  await walk(page, ['d'], CORNERS.topRight);
  assert.equal(await page.evaluate(() => window.lair.client!.view.player?.name), 'Ada');
});
