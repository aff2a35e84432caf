import type { Client } from 'lair-client';
import { part, show, write } from './dom.js';

/** Covers the game while there is no connection, with the reason and what is being done about it. */
export function showConnection({ state, view }: Client): void {
  if (!show(part('connection'), state.phase !== 'playing') || state.phase === 'playing') return;
  const joined = view.welcome.tickRate !== 0;
  let [title, progress] = ['Joining…', ''];
  if (state.phase === 'ended') {
    title = 'Disconnected';
  } else if (state.phase === 'reconnecting') {
    const seconds = Math.ceil((state.retryAt - performance.now()) / 1000);
    title = joined ? 'Reconnecting' : 'Cannot join yet';
    progress = seconds > 0 ? `Next try in ${seconds} s` : 'Trying now…';
  }
  write(part('connection-title'), title);
  write(part('connection-reason'), state.phase === 'connecting' ? '' : state.ending.message);
  write(part('connection-progress'), progress);
  write(part('retry'), state.phase === 'ended' ? 'Join again' : 'Try now');
  show(part('retry'), state.phase !== 'connecting');
}
