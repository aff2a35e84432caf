// The game page: goes between the lobby and a room, as the address bar and the player say.
import { Client, type Seat } from 'lair-client';
import { type Point, Stage, words } from '../render/index.js';
import { part } from '../ui/dom.js';
import { Lobby } from '../ui/lobby.js';
import { Game } from './game.js';
import { leadsIn, lobbyLink, parseLink, type Request, roomLink, socketUrl } from './link.js';
import { keepName, keepVisit, recallName, recallVisit } from './memory.js';

declare global {
  interface Window {
    /** For tests and the console. docs/browser.md describes it. */
    lair: { readonly client: Client | undefined; readonly frame: number; readonly drawn: Map<number, Point> };
  }
}

const NO_WEBGL = 'This browser cannot draw the game: it has no WebGL.';

const game =
  (await Stage.create(part('stage')).then(
    (stage) => new Game(stage),
    (error: unknown) => console.error(error),
  )) ?? undefined;
const lobby = new Lobby((request) => {
  // A new entry, so that Back leads to the lobby.
  history.pushState(null, '', lobbyLink());
  enter(request);
});
let request: Request = { name: recallName() };

function quitRoom(): void {
  const client = game?.client;
  game?.close();
  if (client === undefined) return;
  client.leave();
  keepVisit(undefined);
}

function showLobby(error = ''): void {
  quitRoom();
  history.replaceState(null, '', lobbyLink());
  document.title = 'Lair';
  lobby.open(request, game ? error : NO_WEBGL);
}

function enter(wanted: Request, seat?: Seat): void {
  request = wanted;
  if (game === undefined) return showLobby();
  quitRoom();
  lobby.close();
  const client = new Client({ url: socketUrl(), hello: wanted, seat });
  game.open(client);

  let joined = false;
  client.on('welcome', ({ welcome }) => {
    joined = true;
    request = { ...wanted, world: welcome.world, room: welcome.room, openPrivateRoom: false };
    keepName(wanted.name ?? '');
    keepVisit(client.seat && { request, seat: client.seat });
    history.replaceState(null, '', roomLink(welcome.room, wanted.spectate));
    document.title = `${words(welcome.world)} · Lair`;
  });
  client.on('state', (state) => {
    if (state.phase !== 'ended' || game.client !== client) return;
    // After a kick, or once another tab has the seat, a reload must not try to take it back.
    keepVisit(undefined);
    if (!joined) showLobby(state.ending.message);
  });
}

function followLink(): void {
  const link = parseLink(location.hash);
  const visit = game?.client ? undefined : recallVisit();
  if (visit && link.room === visit.seat.room && !link.spectate && !link.token)
    return enter(visit.request, visit.seat);
  const wanted = { ...link, name: link.name ?? request.name };
  if (leadsIn(link)) return enter(wanted);
  request = { ...request, name: wanted.name, playerClass: link.playerClass ?? request.playerClass };
  showLobby();
}

for (const id of ['leave', 'to-lobby']) part(id).addEventListener('click', () => showLobby());
part('retry').addEventListener('click', () => {
  if (game?.client?.state.phase === 'ended') enter(request);
  else game?.client?.retryNow();
});
addEventListener('online', () => game?.client?.retryNow());
document.addEventListener('visibilitychange', () => game?.client?.retryNow());
addEventListener('hashchange', followLink);

window.lair = {
  get client() {
    return game?.client;
  },
  get frame() {
    return game?.frame ?? 0;
  },
  get drawn() {
    return game?.drawn ?? new Map<number, Point>();
  },
};
followLink();
