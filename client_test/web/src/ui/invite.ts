// The head of the lobby when it is an invite: which room, and who is there.
import { words } from '../render/words.js';
import { part, write } from './dom.js';
import type { FoundRoom, Miss } from './listing.js';

/** An invite's room, or only its code and why the server said no more. */
export interface Invite {
  code: string;
  room: FoundRoom | Exclude<Miss, 'absent'>;
}

/** Empty if the server did not say. */
export function worldOf({ room }: Invite): string {
  return typeof room === 'string' ? '' : room.world;
}

export function describeInvite(invite: Invite): void {
  const world = words(worldOf(invite));
  document.title = `Join ${world || 'a game'} · Lair`;
  write(part('invite-world'), world || 'A game');
  write(part('invite-company'), companyText(invite));
}

function companyText({ room }: Invite): string {
  if (room === 'needsToken') return 'Private room · it takes a join token that names it';
  if (typeof room === 'string') return 'The server cannot say more now, but you can try to join.';
  const { seats, max_players, spectators } = room;
  let players = seats === 0 ? 'nobody is here yet' : `${seats} playing`;
  if (seats >= max_players) players = 'full, so you would wait for a seat';
  const watchers = spectators > 0 ? ` · ${spectators} watching` : '';
  return `${room.private ? 'Private' : 'Public'} room · ${players}${watchers}`;
}
