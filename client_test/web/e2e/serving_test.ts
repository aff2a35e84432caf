// How the server's files reach a browser.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';

import type { Page } from 'playwright-core';

import { scenario, waitFor } from './harness.js';
import { YARD, joined } from './playing.js';

/** `(module (func (export "add") (param i32 i32) (result i32) local.get 0 local.get 1 i32.add))` */
const ADDER = Buffer.from(
  '0061736d01000000' + '01070160027f7f017f' + '03020100' + '070701036164640000' + '0a09010700200020016a0b',
  'hex',
);

/** It does what an engine's export does: an inline script, streamed modules, a thread with shared memory, a socket. */
const ENGINE_PAGE = `<!doctype html>
<link rel="icon" href="data:,">
<output></output>
<script type="module">
  const load = async (file) => (await WebAssembly.instantiateStreaming(fetch(file))).instance.exports;
  const [plain, packed] = [await load('game.wasm'), await load('packed.wasm.gz')];

  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
  const source = 'onmessage = ({ data }) => postMessage(Atomics.store(new Int32Array(data.buffer), 0, 7))';
  const thread = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
  thread.postMessage(memory);
  await new Promise((resolve) => (thread.onmessage = resolve));

  await new Promise((resolve) => (new WebSocket('ws://' + location.host + '/play').onopen = resolve));
  document.querySelector('output').value = [plain.add(1, 2), packed.add(2, 3), new Int32Array(memory.buffer)[0]];
</script>`;

/** Loads the lobby, and returns the status and the encoding with which the page and its script came over the wire. */
async function loadLobby(page: Page, url: string): Promise<string[]> {
  // Playwright's own responses show what the cache made of a 304.
  const devtools = await page.context().newCDPSession(page);
  const [requests, answers] = [new Map<string, string>(), new Map<string | undefined, string>()];
  devtools.on('Network.requestWillBeSent', ({ request, requestId }) => requests.set(request.url, requestId));
  devtools.on('Network.responseReceivedExtraInfo', ({ requestId, statusCode, headers }) =>
    answers.set(requestId, statusCode === 200 ? `200 ${headers['Content-Encoding']}` : String(statusCode)),
  );
  await devtools.send('Network.enable');
  await page.goto(url);
  await page.locator('#rooms [data-room=yard]').waitFor();
  const answerTo = (file: string) => waitFor(url + file, () => answers.get(requests.get(url + file)));
  const found = [await answerTo(''), await answerTo('game.js')];
  await devtools.detach();
  return found;
}

scenario('the page comes compressed, and the second time from the cache', async (stage) => {
  const server = await stage.serve([stage.world('yard', YARD)]);
  const elsewhere = `${server.playUrl}healthz`;
  const page = await stage.open(elsewhere);
  assert.deepEqual(await loadLobby(page, server.playUrl), ['200 gzip', '200 gzip']);
  await page.goto(elsewhere);
  assert.deepEqual(await loadLobby(page, server.playUrl), ['304', '304']);
});

scenario('a link that has gained a query still leads into the game', async (stage) => {
  const server = await stage.serve([stage.world('yard', YARD)]);
  const page = await stage.open(`${server.playUrl}?a[]=1&b=%zz#room=yard`);
  await page.click('#join');
  await joined(page);
});

scenario('a WebAssembly game that is served by --web runs, with threads', async (stage) => {
  const files = { 'index.html': ENGINE_PAGE, 'game.wasm': ADDER, 'packed.wasm.gz': gzipSync(ADDER) };
  const server = await stage.serve([stage.world('yard', YARD), '--web', stage.folder('export', files)]);
  const page = await stage.open(server.playUrl);
  assert.equal(await page.textContent('output:not(:empty)'), '3,5,7');
});
