// A recording in the debugger, in Chromium and against the real `lair replay --debug`.
import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';

import { scenario, waitFor } from './harness.js';

/** The owl's state tells the time: it changes every 20 ticks. */
const ROOST = `format = 1
map.width = 8
classes.player = {}
monsters.owl.behaviour = "clock"
spawns = [{ kind = "owl", at = [4, 4] }]

[behaviours.clock]
initial = "first"
states.first.on = [{ when = "state_time >= 1", to = "second" }]
states.second.on = [{ when = "state_time >= 1", to = "third" }]
states.third.on = [{ when = "state_time >= 1000", to = "first" }]
`;

scenario('scrubbing to a tick shows that tick, forwards and backwards', async (stage) => {
  const world = stage.world('roost', ROOST);
  const data = join(dirname(world), '../data');
  const server = await stage.serve([world, '--data', data]);
  await waitFor('three seconds of play', async () => {
    return (await server.admin<{ tick: number }>('GET', 'rooms/roost')).tick > 60;
  });
  await server.stop();

  const pages = process.env.LAIR_TEST_WEB ? ['--web', process.env.LAIR_TEST_WEB] : [];
  const replay = stage.start('lair', ['replay', data, '--debug', ...pages], { LAIR_ADMIN_TOKEN: 'open' });
  const [url] = await replay.waitForStderr(/(?<=admin at )http:\S+/);
  const page = await stage.open(`${url}#token=open`, { width: 900, height: 480 });
  await page.click('#monsters button');

  for (const [tick, state] of [
    [50, 'third'],
    [19, 'first'],
    [20, 'second'],
  ] as const) {
    await page.fill('#timeline', String(tick));
    await page.locator('#tick', { hasText: new RegExp(`^${tick}$`) }).waitFor();
    await page.locator(`#graph .lit[data-state="${state}"]`).waitFor();
    await page.locator('#monsters button', { hasText: state }).waitFor();
  }
  assert.equal(await page.locator('#transitions [data-to="third"]').count(), 0, 'it shows the future');
});
