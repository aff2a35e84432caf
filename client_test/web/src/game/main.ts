// The game page: goes between the lobby, an invite and a room, as the address bar and the player say.
import { Client, CloseReason, type Ending, type Seat } from 'lair-client';
import { type Point, Stage, words } from '../render/index.js';
import { isRoomClosed } from '../ui/connection.js';
import { part } from '../ui/dom.js';
import { fetchRoom } from '../ui/listing.js';
import { Lobby } from '../ui/lobby.js';
import { characterKey, keepCharacterKey } from './character_key.js';
import { Game } from './game.js';
import { Guest } from './guest.js';
import { leadsIn, lobbyLink, parseLink, type Request, roomLink, socketUrl } from './link.js';
import * as memory from './memory.js';
import { claimsOf } from './token.js';

declare global {
  interface Window {
    /** For tests and the console. docs/clients/browser.md describes it. */
    lair: {
      readonly client: Client | undefined;
      readonly frame: number;
      readonly drawn: Map<number, Point>;
      readonly stage: Stage | undefined;
      toScreen(place: Point): Point | undefined;
    };
  }
}

const NO_WEBGL = 'This browser cannot draw the game: it has no WebGL.';
const ROOM_CLOSED = 'That room has closed. Ask for a new link, or start a game here.';
const KEY_UNSTORED =
  'This browser stores nothing, so your character is lost when you close or reload the page.';

const game =
  (await Stage.create(part('stage')).then(
    (stage) => new Game(stage),
    (error: unknown) => console.error(error),
  )) ?? undefined;
// From the lobby, each step makes a new entry in the history, so that Back leads to the lobby.
const lobby = new Lobby({
  enter(wanted) {
    if (!parseLink(location.hash).room) history.pushState(null, '', lobbyLink());
    void enter(wanted);
  },
  edited: (wanted) => (request = wanted),
  found: (room) => history.pushState(null, '', roomLink(room)),
  needsToken: memory.keepInvite,
});

/** The last that was made or typed. It fills the lobby's form in. */
let request: Request = {};
let guest: Guest | undefined;
/** Counts changes of screen, so that what was awaited for an earlier one is dropped. */
let screen = 0;

function giveUpSeat(): void {
  // After a kick, or once another tab has the seat, a reload must not try to take it back.
  memory.keepVisit(undefined);
  guest?.release({ keepsSeat: false });
  guest = undefined;
}

/** Clears the screen, and returns whether it has stayed so. */
function quitScreen(): () => boolean {
  const client = game?.client;
  game?.close();
  lobby.close();
  client?.leave();
  if (client) giveUpSeat();
  const own = ++screen;
  return () => screen === own;
}

function showLobby(error = ''): void {
  quitScreen();
  memory.keepInvite(undefined);
  history.replaceState(null, '', lobbyLink());
  lobby.open(request, game ? error : NO_WEBGL);
}

async function showInvite(code: string, error = ''): Promise<void> {
  const isCurrent = quitScreen();
  history.replaceState(null, '', roomLink(code));
  const room = await fetchRoom(code);
  if (!isCurrent()) return;
  if (room === 'absent') showLobby(ROOM_CLOSED);
  else lobby.open(request, game ? error : NO_WEBGL, { code, room });
}

function showRefusal(ending: Ending): void {
  if (ending.close?.reason === CloseReason.BAD_NAME) {
    // It may be invisible, so it is not offered for editing.
    if (request.name === memory.recallPlayer().name) memory.keepPlayer({});
    request = { ...request, name: undefined };
  }
  if (isRoomClosed(ending)) showLobby(ROOM_CLOSED);
  else if (request.room) void showInvite(request.room, ending.message);
  else showLobby(ending.message);
}

async function enter(wanted: Request, seat?: Seat, known?: Guest): Promise<void> {
  request = { ...wanted, name: wanted.name ?? memory.recallPlayer().name ?? memory.MADE_UP_NAME };
  if (game === undefined) return showLobby();
  const isCurrent = quitScreen();
  game.showJoining();
  const self = known ?? (await Guest.find(wanted.room));
  if (!isCurrent()) return;
  guest = self;
  self.hold();
  // The code of a world's standing room is the world's name.
  const ownKey = characterKey(request.world || request.room);
  const client = new Client({ url: socketUrl(), hello: { ...request, guestKey: ownKey ?? self.key }, seat });
  game.open(client, wanted.openPrivateRoom === true);

  let joined = false;
  client.on('welcome', ({ welcome }) => {
    request = { ...request, world: welcome.world, room: welcome.room, openPrivateRoom: false };
    const { guestKey } = client;
    if (welcome.persistent && welcome.playerId !== 0 && guestKey) {
      const fate = keepCharacterKey(welcome.world, guestKey);
      // The link did not name the world, or another tab was first to make a character.
      if (fate === 'taken') return void enter(request);
      if (fate === 'unstored' && !joined) game.chat.addNews(KEY_UNSTORED);
    }
    joined = true;
    const player: memory.Player = {
      name: request.name,
      playerClass: request.playerClass,
      team: request.team,
    };
    const visit = client.seat && { request, seat: client.seat };
    memory.keepPlayer(player);
    memory.keepVisit(visit);
    memory.keepInvite(undefined);
    self.enter(ownKey ? undefined : guestKey, visit);
    history.replaceState({ ...player, world: welcome.world }, '', roomLink(welcome.room, request.spectate));
    document.title = `${words(welcome.world)} · Lair`;
  });
  client.on('state', (state) => {
    if (state.phase !== 'ended' || game.client !== client) return;
    giveUpSeat();
    if (!joined) showRefusal(state.ending);
  });
}

async function followLink(): Promise<void> {
  const link = parseLink(location.hash);
  const visit = game?.client ? undefined : memory.recallVisit();
  if (visit && link.room === visit.seat.room && !link.spectate && !link.token)
    return enter(visit.request, visit.seat, Guest.own());

  // An entry of the history that has been played in says as whom.
  const played = history.state as Request | null;
  if (played && link.room) return enter({ ...link, ...played, token: request.token });

  // A login that comes back with only a token was for the invite that asked for one.
  const answersInvite = link.token && !link.room && !link.world && !claimsOf(link.token).room;
  if (leadsIn(link)) return enter({ ...(answersInvite ? memory.recallInvite() : {}), ...link });

  request = { ...request, ...link };
  if (!link.room) return showLobby();
  const isCurrent = quitScreen();
  const returning = await Guest.lastIn(link.room);
  const last = returning?.visit;
  if (isCurrent()) return last ? enter(last.request, last.seat, returning) : showInvite(link.room);
}

for (const id of ['leave', 'to-lobby', 'other-rooms']) part(id).addEventListener('click', () => showLobby());
part('retry').addEventListener('click', () => {
  if (game?.client?.state.phase === 'ended') void enter(request);
  else game?.client?.retryNow();
});
addEventListener('online', () => game?.client?.retryNow());
document.addEventListener('visibilitychange', () => game?.client?.retryNow());
addEventListener('pagehide', () => guest?.release({ keepsSeat: true }));
addEventListener('hashchange', () => void followLink());

window.lair = {
  get client() {
    return game?.client;
  },
  stage: game?.stage,
  get frame() {
    return game?.frame ?? 0;
  },
  get drawn() {
    return game?.drawn ?? new Map<number, Point>();
  },
  toScreen: (place) => game?.toScreen(place),
};
void followLink();
