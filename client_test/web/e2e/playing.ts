// A small world, and a player's ways with the game's page, whose `window.lair` says what it drew.
import type { Spot } from 'lair-client';
import type { Page } from 'playwright-core';

import type { Stage } from './harness.js';

/** Cells a second. */
export const SPEED = 4;

/** Every straight walk ends at a wall, so no test depends on when a key is let go. */
export const YARD = `
format = 1
separation = false
rules = [{ on = "pickup", source = "crystal", add = { score = 2 } }]
stats.score = { public = true }
classes.walker = { speed = ${SPEED} }
pickups.crystal = { client = { shape = "crystal", colour = "#5ab0ff" } }

[map]
legend.c = { kind = "crystal" }
text = """
############
#@....######
#.....######
#..........#
#c.........#
############
"""
`;

/** Waits until the page has drawn its room, and returns its player's id. */
export async function joined(page: Page): Promise<number> {
  await page.waitForFunction(() => {
    // The page's script sets it only once WebGL is ready.
    const { client, drawn } = window.lair ?? {};
    return client?.state.phase === 'playing' && drawn?.has(client.view.status.watching);
  });
  return page.evaluate(() => window.lair.client!.view.welcome.playerId);
}

/** Follows a link into the yard. */
export async function enter(stage: Stage, url: string, name: string): Promise<{ page: Page; id: number }> {
  const page = await stage.open(`${url}#room=yard&name=${encodeURIComponent(name)}`);
  return { page, id: await joined(page) };
}

/** Waits until the page draws an entity within a quarter of a cell of a place. */
export async function seenAt(page: Page, id: number, place: Spot): Promise<void> {
  await page.waitForFunction(
    ({ id, x, y }) => {
      const drawn = window.lair.drawn.get(id);
      return drawn && Math.hypot(drawn.x - x, drawn.y - y) < 0.25;
    },
    { id, ...place },
  );
}

/** Holds keys until the server, and not just the prediction, has the page's player at a place. */
export async function walk(page: Page, keys: string[], place: Spot): Promise<void> {
  for (const key of keys) await page.keyboard.down(key);
  await page.waitForFunction(({ x, y }) => {
    const { self } = window.lair.client!.view;
    return Math.hypot(self.x / 65536 - x, self.y / 65536 - y) < 0.2;
  }, place);
  for (const key of keys) await page.keyboard.up(key);
}

/** Where a walker comes to rest. */
export const CORNERS = {
  topLeft: { x: 1.375, y: 1.375 },
  topRight: { x: 5.625, y: 1.375 },
  bottomLeft: { x: 1.375, y: 4.625 },
  bottomRight: { x: 10.625, y: 4.625 },
};
