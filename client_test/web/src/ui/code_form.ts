import { parsePasted } from '../game/link.js';
import { part, tell } from './dom.js';
import type { Invite } from './invite.js';
import { fetchRoom } from './listing.js';

const ERRORS = {
  absent: 'No room has that code. It may have closed.',
  tooOften: 'That was too many tries. Wait a minute, and try again.',
  unanswered: 'The server cannot look that up now. Try again in a moment.',
};

/** The lobby's field for a room's code or link. */
export class CodeForm {
  private readonly field = part('code', HTMLInputElement);
  private readonly error = part('code-error');
  /** Counts them, so that only the newest one's answer is used. */
  private searches = 0;

  constructor(private readonly found: (invite: Invite, token: string | undefined) => void) {
    this.field.addEventListener('input', () => tell(this.error, ''));
    part('code-form').addEventListener('submit', (event) => {
      event.preventDefault();
      void this.search();
    });
  }

  reset(): void {
    this.searches++;
    this.field.value = '';
    tell(this.error, '');
  }

  private async search(): Promise<void> {
    const search = ++this.searches;
    const pasted = this.field.value;
    const { room: typed = pasted.includes('/') ? '' : pasted.replace(/\s/g, ''), token } =
      parsePasted(pasted);
    if (typed === '') return tell(this.error, 'Type the room’s code, or paste its link.');
    let [code, room] = [typed, await fetchRoom(typed)];
    // The server's own codes are in lower case, and a phone's keyboard may not be.
    const lower = typed.toLowerCase();
    if (room === 'absent' && lower !== typed) [code, room] = [lower, await fetchRoom(lower)];
    if (search !== this.searches) return;
    if (typeof room === 'object' || room === 'needsToken') this.found({ code, room }, token);
    else tell(this.error, ERRORS[room]);
  }
}
