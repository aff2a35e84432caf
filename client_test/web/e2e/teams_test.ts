import assert from 'node:assert/strict';

import type { Spot } from 'lair-client';
import type { Page } from 'playwright-core';

import { SIDEWAYS_PHONE, type Screen, UPRIGHT_PHONE, scenario, waitFor } from './harness.js';
import { type Colour, isBlue, isPaper, isRed, shareAt } from './pixels.js';
import { enter, joined } from './playing.js';
import { becomes, noteTexts, shows } from './reading.js';

/** Each team has a post. Key 1 shoots, 2 speaks, 3 shields and 4 lays a lasting ground. */
const FIELD = `
format = 1
starts = [{ team = "red", at = [2, 3] }, { team = "blue", at = [12, 3] }]
spawns = [{ kind = "post", team = "red", at = [4, 1] }, { kind = "post", team = "blue", at = [10, 1] }]
rules = [{ on = "death", target = "post", when = "on_team(blue)", do = ["win(red)"] }]
rounds = { pause = 600 }
teams.red.client.colour = "#ff6b5e"
teams.blue.client.colour = "#5aa9ff"
statuses.warded = { time = 600, shield = 30, max_stacks = 3 }
classes.knight = { health = "100 + 23", abilities = { a = "bolt", b = "shout", c = "ward", d = "mire" } }
monsters.post = { behaviour = "post", health = 5, fixed = true, client = { shape = "hall" } }
behaviours.post = { initial = "stand", states.stand = {} }

[weapons]
bolt = { form = "shot", damage = 10, range = 9 }
shout = { form = "self", on_use = ['say("<img src=x onerror=alert(1)> Charge!")'] }
ward = { form = "self", on_use = ["apply(warded)"] }
mire = { form = "area", radius = 1.5, range = 1, linger = 600, damage = 0 }

[map]
text = """
###############
#.............#
#.............#
#.............#
#.............#
###############
"""
`;

function teamOf(page: Page): Promise<string> {
  return page.evaluate(() => {
    const { view } = window.lair.client!;
    return view.team(view.player!.team).name;
  });
}

/** Waits until the page draws an entity of a kind, and returns where. */
async function placeOf(page: Page, kind: string): Promise<Spot> {
  const place = await page.waitForFunction((kind) => {
    const { view } = window.lair.client!;
    return window.lair.drawn.get(view.entities.find((each) => view.kindName(each.kind) === kind)?.id ?? 0);
  }, kind);
  return (await place.jsonValue())!;
}

scenario(
  'lanes: a player picks a team, and sees its colour, its score, a status and a ground',
  async (stage) => {
    const server = await stage.serve(['lanes']);
    const page = await stage.open(server.playUrl, { width: 700, height: 500 });
    await page.locator('#teams [value=""]:checked').waitFor();
    await becomes(() => page.locator('#teams label').allInnerTexts(), ['Any', 'Red', 'Blue']);
    await page.click('#classes [value=mage]');
    await page.click('#teams [value=blue]');
    await page.click('#join');
    await joined(page);
    assert.equal(await teamOf(page), 'blue');
    await shows(page, '#team-scores [data-team=blue]', /^Blue \(you\)\d+$/);
    await shows(page, '#team-scores [data-team=red]', /^Red\d+$/);
    await shows(page, '#statuses', 'Resting');
    const base = await placeOf(page, 'base');
    await waitFor(
      'a blue base',
      async () => (await shareAt(page, { ...base, y: base.y - 1 }, 0.4, isBlue)) > 0.2,
    );

    // A meteor on the grass before the base, and then its embers.
    const spot = { x: base.x + 1.5, y: base.y + 2.5 };
    const isWarm = ([red, green]: Colour): boolean => red > green;
    assert((await shareAt(page, spot, 0.3, isWarm)) < 0.5);
    await page.keyboard.down('4');
    await waitFor('a ground', async () => {
      const { x, y } = (await page.evaluate((spot) => window.lair.toScreen(spot), spot))!;
      await page.mouse.move(x, y);
      return (await shareAt(page, await placeOf(page, 'embers'), 1, isWarm)) > 0.2;
    });

    // The computer's armies score by themselves. Stepping the room makes them meet sooner.
    await waitFor('a score', async () => {
      for (let tick = 0; tick < 40; tick++) await server.admin('POST', 'rooms/lanes/step');
      return page.locator('#team-scores .score', { hasText: /[1-9]/ }).filter({ visible: true }).count();
    });
  },
);

scenario(
  'a link names a team, and the round ends in a win for one and a loss for the other',
  async (stage) => {
    const server = await stage.serve([stage.world('yard', FIELD)]);
    const blue = await stage.open(`${server.playUrl}#room=yard&name=Bo&team=blue`);
    await joined(blue);
    assert.equal(await teamOf(blue), 'blue');
    const { page: red } = await enter(stage, server.playUrl, 'Ada', { width: 700, height: 400 });
    await waitFor('a red body', async () => (await shareAt(red, { x: 2.5, y: 3.3 }, 0.3, isRed)) > 0.1);
    await waitFor('a blue body', async () => (await shareAt(red, { x: 12.5, y: 3.3 }, 0.3, isBlue)) > 0.1);

    // One's own post is the nearest monster, and is passed over.
    await red.keyboard.down('Space');
    await shows(red, '#outcome', 'Your team won');
    await shows(blue, '#outcome', 'Your team lost');
    await shows(blue, '#outcome-detail', /^Red wins$/);
    await shows(blue, '#final-team-scores', 'Blue (you)');
  },
);

scenario(
  'a finger reaches all four abilities, and speech, stacks, a shield and a ground show',
  async (stage) => {
    const server = await stage.serve([stage.world('yard', FIELD)]);
    const page = await stage.open(`${server.playUrl}#room=yard&name=Ada&team=red`, SIDEWAYS_PHONE);
    await joined(page);
    const tapUntil = (slot: number, what: string, probe: () => Promise<unknown>): Promise<unknown> =>
      waitFor(what, async () => (await probe()) || void (await page.tap(`#ability-${slot}`)));

    await shows(page, '#health', /^123 \/ 123$/);
    const chips = await noteTexts(page, '#statuses');
    await tapUntil(3, 'stacks', () => page.locator('#statuses', { hasText: '×3' }).count());
    await chips(/^Warded ×3 \d+ s$/);
    await shows(page, '#health', /^123 \/ 123 \+ \d+$/);
    await tapUntil(2, 'a bubble', async () => (await shareAt(page, { x: 2.5, y: 0 }, 0.5, isPaper)) > 0.3);
    const hasGround = (): boolean => window.lair.client!.view.entities.some(({ landsTick }) => landsTick > 0);
    await tapUntil(4, 'a ground', () => page.evaluate(hasGround));
    await tapUntil(1, 'the end', () => page.isVisible('#round-end'));
  },
);

const DESKTOP: Screen = { width: 1024, height: 600 };

for (const count of [4, 32]) {
  scenario(
    `${count} abilities fit a window and a phone, clear of each other and of the health`,
    async (stage) => {
      const buttons = Array.from({ length: count }, (_, index) => `b${index} = "bolt"`).join(', ');
      const world = FIELD.replace(/abilities = \{.*?\}/, `abilities = { ${buttons} }`);
      const server = await stage.serve([stage.world('yard', world)]);
      for (const screen of [DESKTOP, { width: 700, height: 500 }, UPRIGHT_PHONE, SIDEWAYS_PHONE]) {
        const { page } = await enter(stage, server.playUrl, 'Ada', screen);
        await page.locator(`#ability-${count}`).waitFor();
        await page.locator('#scoreboard').waitFor();
        const boxes = await page
          .locator('.ability, #vitals, #chat-input, #scoreboard, #toolbar, #minimap:visible')
          .evaluateAll((all) =>
            all.map((each) => ({
              id: each.id,
              ...(each.getBoundingClientRect().toJSON() as Omit<DOMRect, 'toJSON'>),
            })),
          );
        for (const box of boxes) {
          const where = `${box.id} at ${screen.width} by ${screen.height}`;
          assert(
            box.left >= 0 && box.top >= 0 && box.right <= screen.width && box.bottom <= screen.height,
            where,
          );
          assert(box.id !== 'vitals' || box.width >= 120, `${where} is ${box.width} wide`);
          const under = boxes.find(
            ({ id, left, top, right, bottom }) =>
              id !== box.id && left < box.right && right > box.left && top < box.bottom && bottom > box.top,
          );
          assert.equal(under?.id, undefined, `${where} covers ${under?.id}`);
        }
        await page.close();
      }
    },
  );
}
