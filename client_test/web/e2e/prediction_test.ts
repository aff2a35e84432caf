import assert from 'node:assert/strict';

import type { Spot } from 'lair-client';
import type { Page } from 'playwright-core';

import { scenario } from './harness.js';
import { CORNERS, SPEED, YARD, enter, walk } from './playing.js';

const ROUND_TRIP_MS = 100;

interface Frame extends Spot {
  /** Milliseconds since the first key went down. */
  time: number;
  /** Where the server last had the player. */
  serverX: number;
}

/** Where the player was at the first key press of `play`, and in each frame that was drawn after it. */
async function film(page: Page, play: () => Promise<void>): Promise<Frame[]> {
  const camera = await page.evaluateHandle(() => {
    const client = window.lair.client!;
    const frames: Frame[] = [];
    let [pressedAt, picturedAt, lastFrame, request] = [0, 0, 0, 0];
    // Drawing takes an uneven time, so a frame counts from when its places were worked out.
    const picture = client.picture.bind(client);
    client.picture = () => ((picturedAt = performance.now()), picture());

    const record = (): void => {
      lastFrame = window.lair.frame;
      const drawn = window.lair.drawn.get(client.view.welcome.playerId)!;
      frames.push({ ...drawn, time: picturedAt - pressedAt, serverX: client.view.self.x / 65536 });
    };
    const loop = (): void => {
      request = requestAnimationFrame(loop);
      if (window.lair.frame !== lastFrame) record();
    };
    const start = (): void => {
      pressedAt = picturedAt = performance.now();
      lastFrame = -1;
      loop();
    };
    addEventListener('keydown', start, { once: true, capture: true });
    return () => {
      cancelAnimationFrame(request);
      client.picture = picture;
      return frames;
    };
  });
  await play();
  return camera.evaluate((stop) => stop());
}

/** Until the server has the player at rest, and it is drawn there. */
async function settle(page: Page): Promise<void> {
  await page.waitForFunction(() => {
    const { player, self, tick } = window.lair.client!.view;
    const { x, y } = window.lair.drawn.get(player!.id)!;
    const { vx, vy, tick: since } = player!.anchor;
    // The picture runs some ticks behind, and may pass through the place before it comes to rest there.
    const hasRested = vx === 0 && vy === 0 && tick > since + 5;
    return hasRested && Math.hypot(x - self.x / 65536, y - self.y / 65536) < 0.005;
  });
}

async function firstMove(page: Page): Promise<Frame & { count: number; from: number }> {
  await walk(page, ['w', 'a'], CORNERS.topLeft);
  await settle(page);
  const frames = await film(page, async () => {
    await walk(page, ['d'], CORNERS.topRight);
    await settle(page);
  });
  const from = frames[0]!.x;
  const count = frames.findIndex(({ x }) => x > from + 0.01);
  return { ...frames[count]!, count, from };
}

scenario(
  '100 ms from the server, the player moves within two frames, but only by prediction',
  async (stage, report) => {
    const server = await stage.serve([stage.world('yard', YARD)]);
    const { page } = await enter(stage, (await stage.relay(server.playUrl, ROUND_TRIP_MS)).url, 'Ada');

    const on = await firstMove(page);
    assert(on.count >= 1 && on.count <= 2, `it moved in frame ${on.count}`);
    // Two frames of a slow machine can outlast the round trip. Then this is what tells the two apart.
    assert(on.x > on.serverX, 'it was not ahead of the server');

    await page.keyboard.press('p');
    const off = await firstMove(page);
    assert(
      off.time >= ROUND_TRIP_MS && off.serverX > off.from,
      `it moved after ${off.time} ms, before the server`,
    );
    report(
      `first move: frame ${on.count} (${Math.round(on.time)} ms) with prediction, and frame ${off.count} (${Math.round(off.time)} ms) without`,
    );
  },
);

scenario(
  '100 ms from the server, walking along walls and round a corner shows no snap',
  async (stage, report) => {
    const server = await stage.serve([stage.world('yard', YARD)]);
    const { page } = await enter(stage, (await stage.relay(server.playUrl, ROUND_TRIP_MS)).url, 'Ada');

    // A fault would show in every lap. A stall of a busy machine spoils one, so there may be several.
    for (let lap = 1; ; lap++) {
      const frames = await film(page, async () => {
        await walk(page, ['w', 'd'], CORNERS.topRight);
        await walk(page, ['s', 'd'], CORNERS.bottomRight);
        await walk(page, ['w', 'a'], CORNERS.topLeft);
        await settle(page);
      });
      // How much further each frame moved than walking could have taken it.
      const jumps = frames.slice(1).map(({ x, y, time }, index) => {
        const last = frames[index]!;
        return Math.hypot(x - last.x, y - last.y) - (SPEED * (time - last.time)) / 1000;
      });
      const largest = Math.max(...jumps);
      const inWall = Math.max(
        ...frames.map(({ y }) => Math.max(CORNERS.topLeft.y - y, y - CORNERS.bottomLeft.y)),
      );
      const seconds = (frames.at(-1)!.time / 1000).toFixed(1);
      const result = `lap ${lap}, ${frames.length} frames in ${seconds} s: largest jump ${largest.toFixed(3)} cells, ${inWall.toFixed(3)} into a wall`;
      report(result);
      // Half of one tick's step, which is the least that a correction with no smoothing would jump.
      if (largest < SPEED / 40 && inWall < SPEED / 40) return;
      assert(lap < 8, result);
    }
  },
);
