// The monster debugger, in Chromium and against the real server.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';

import type { Page } from 'playwright-core';

import { type Server, type Stage, scenario, waitFor } from './harness.js';

const WOLF = '<b>wolf</b>';

/** A wolf that keeps still in the very middle of the map, six cells from the start. */
function den(defendRadius: number | string, extraRow = ''): string {
  return `format = 1
include = ["sentry"]

[classes.walker]
health = 1000000
speed = 1

[monsters."${WOLF}"]
behaviour = "sentry"
walk_speed = 0
defend_radius = ${defendRadius}

[map]
legend.w = "${WOLF}"
text = """
###############
#.............#
#@.....w......#
#.............#
${extraRow}###############
"""
`;
}

function openDebugger(stage: Stage, server: Server, url = server.adminUrl): Promise<Page> {
  return stage.open(`${url}#token=${server.adminToken}`);
}

function standStill(stage: Stage, server: Server): void {
  stage.start('lair-bots', [
    '--connect',
    server.address,
    '--bots',
    '1',
    '--profile',
    'idle',
    '--seconds',
    '600',
  ]);
}

const shows = (page: Page, selector: string, text: string | RegExp) =>
  page.locator(selector, { hasText: text }).first().waitFor();
const litState = (page: Page, state: string) => page.locator(`#graph .lit[data-state="${state}"]`).waitFor();
const tickOn = async (page: Page) => Number(await page.textContent('#tick'));

interface RoomAnswer {
  tick: number;
  roster: { id: number; connected: boolean }[];
}

scenario('a click on a monster shows why it went from warn to chase', async (stage) => {
  const server = await stage.serve([stage.world('den', den(5))]);
  const page = await openDebugger(stage, server);
  await shows(page, '#monsters button', WOLF);
  assert(!page.url().includes(server.adminToken), 'the token is still in the address bar');
  await waitFor('a click on the wolf to select it', async () => {
    await page.click('#map');
    return page.url().includes('monster=');
  });
  await shows(page, '#monster-name', WOLF);

  const player = await stage.open(`${server.playUrl}#room=den&name=Ada`, { width: 240, height: 160 });
  await litState(page, 'warn');
  await shows(page, '#target', 'Ada');
  await shows(page, '#rules .test:not(.holds)', 'target_distance (6) <= defend_radius (5)');

  await player.keyboard.down('ArrowRight');
  const why = await page.textContent('#transitions [data-from="warn"][data-to="chase"] .why');
  const distance = Number(/^target_distance \(([\d.]+)\) <= defend_radius \(5\)$/.exec(why ?? '')?.[1]);
  assert(distance > 4.8 && distance <= 5, `it gave the reason "${why}"`);
  await player.close();

  await page.focus('#graph .arrow[data-from="warn"][data-to="idle"]');
  await shows(page, '#tip', 'target_distance > alert_radius');
});

scenario('saved files reach a living monster, and a broken one changes nothing', async (stage) => {
  const file = stage.world('den', den(3));
  const server = await stage.serve([file, '--watch']);
  standStill(stage, server);
  const page = await openDebugger(stage, server);
  await page.click('#monsters button');
  await litState(page, 'warn');
  await shows(page, '#radii li', /^defend_radius3$/);
  const name = await page.textContent('#monster-name');

  writeFileSync(file, den('7\nhelth = 1'));
  await shows(page, '#reload-error', /world\.toml:12:1: .*helth/);
  await shows(page, '#rules .test', 'target_distance (6) <= defend_radius (3)');

  writeFileSync(file, den(7));
  await shows(page, '#note', 'Reloaded den (version 2)');
  assert(await page.isHidden('#reload-failure'));
  await shows(page, '#radii li', /^defend_radius7$/);
  await shows(
    page,
    '#transitions [data-from="warn"][data-to="chase"]',
    'target_distance (6) <= defend_radius (7)',
  );
  await litState(page, 'attack');
  assert.equal(await page.textContent('#monster-name'), name);
  assert(await page.isHidden('#gone'));

  // A new map restarts the room without this wolf, and what was known of it stays on the screen.
  writeFileSync(file, den(2, '#.............#\n'));
  await page.locator('#gone').waitFor();
  await shows(page, '#transitions [data-from="warn"][data-to="chase"]', 'defend_radius (7)');
});

scenario('pause, step and resume keep the player, and a cut connection mends', async (stage) => {
  const file = stage.world('den', den(3));
  const server = await stage.serve([file]);
  const room = () => server.admin<RoomAnswer>('GET', 'rooms/den');
  standStill(stage, server);
  const roster = await waitFor('the player', async () =>
    (await room()).roster.find(({ connected }) => connected),
  );
  const relay = await stage.relay(server.adminUrl);
  const page = await openDebugger(stage, server, relay.url);
  await page.click('#monsters button');
  await litState(page, 'warn');

  await page.keyboard.press('Space');
  await shows(page, '#pause', 'Resume');
  const { tick } = await room();
  await waitFor('the tick of the pause', async () => (await tickOn(page)) === tick);
  await page.keyboard.press('.');
  await waitFor('the step', async () => (await tickOn(page)) > tick);

  // Without --watch only the button reloads. It takes many ticks' time, in which none may run.
  writeFileSync(file, den(4));
  await page.click('#reload');
  await shows(page, '#radii li', /^defend_radius4$/);
  assert.deepEqual([await tickOn(page), (await room()).tick], [tick + 1, tick + 1]);

  await page.keyboard.press('Space');
  await waitFor('the room to run', async () => (await tickOn(page)) > tick + 10);
  assert.deepEqual((await room()).roster, [roster]);

  relay.refusing = true;
  relay.cut();
  await shows(page, '#trouble', 'Trying again');
  const cutAt = await tickOn(page);
  relay.refusing = false;
  await page.locator('#trouble').waitFor({ state: 'hidden' });
  await waitFor('new snapshots', async () => (await tickOn(page)) > cutAt);
});

scenario('a wrong token is refused in plain words, and the right one lasts for the tab', async (stage) => {
  const server = await stage.serve([stage.world('den', den(3))]);
  const page = await stage.open(`${server.adminUrl}#token=wrong`);
  await shows(page, '#gate-error', 'That token is wrong');
  assert.equal(await page.locator('#monsters button, #room option').count(), 0);

  await page.fill('#token', server.adminToken);
  await page.keyboard.press('Enter');
  await page.click('#monsters button');
  await page.reload();
  await shows(page, '#monster-name', WOLF);
});
