import { type Client, type ClientState, CloseReason, type Ending } from 'lair-client';
import { part, show, write } from './dom.js';

export function isRoomClosed({ close }: Ending): boolean {
  return close?.reason === CloseReason.UNKNOWN_ROOM || close?.reason === CloseReason.ROOM_CLOSED;
}

/** Covers the game while there is no connection, with the reason and what is being done about it. */
export function showConnection(client: Client | undefined): void {
  const state: ClientState = client?.state ?? { phase: 'connecting' };
  if (!show(part('connection'), state.phase !== 'playing') || state.phase === 'playing') return;
  // A world's standing room opens afresh, so a public one is worth another try.
  const closed =
    state.phase === 'ended' && isRoomClosed(state.ending) && client?.view.welcome.isPrivate === true;
  let [title, progress] = ['Joining…', ''];
  if (state.phase === 'ended') {
    title = closed ? 'Room closed' : 'Disconnected';
    if (closed) progress = 'Its link no longer works. You can open a new room from the lobby.';
  } else if (state.phase === 'reconnecting') {
    const seconds = Math.ceil((state.retryAt - performance.now()) / 1000);
    title = client?.view.welcome.tickRate ? 'Reconnecting' : 'Cannot join yet';
    progress = seconds > 0 ? `Next try in ${seconds} s` : 'Trying now…';
  }
  write(part('connection-title'), title);
  write(part('connection-reason'), state.phase === 'connecting' ? '' : state.ending.message);
  write(part('connection-progress'), progress);
  write(part('retry'), state.phase === 'ended' ? 'Join again' : 'Try now');
  show(part('retry'), state.phase !== 'connecting' && !closed);
  part('to-lobby').classList.toggle('primary', closed);
}
