import { part } from '../ui/dom.js';
import { type AdminApi, Refusal, refusedWith } from './api.js';
import { keepToken } from './link.js';

/** Returns once the server accepts a token, and asks for one for as long as it does not. */
export async function signIn(api: AdminApi, first: string | undefined): Promise<void> {
  const gate = part('gate', HTMLFormElement);
  const input = part('token', HTMLInputElement);
  for (let token = first; ; token = input.value.trim()) {
    if (token) {
      try {
        api.token = token;
        await api.rooms();
        keepToken(token);
        break;
      } catch (error) {
        if (refusedWith(error, 401)) keepToken(undefined);
        part('gate-error').textContent = problem(error);
      }
    }
    gate.hidden = false;
    input.focus();
    input.select();
    await new Promise((resolve) => gate.addEventListener('submit', resolve, { once: true }));
  }
  gate.hidden = true;
  gate.reset();
  part('gate-error').textContent = '';
}

function problem(error: unknown): string {
  if (refusedWith(error, 401))
    return 'That token is wrong. A server that was given none makes a new one at each start.';
  if (refusedWith(error, 404))
    return 'This is not the admin port. Open the address that the server logs after “admin at”.';
  return error instanceof Refusal ? error.message : 'The server cannot be reached.';
}
