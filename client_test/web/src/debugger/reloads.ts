import { part, write } from '../ui/dom.js';
import { type AdminApi, type Worlds, refusedWith } from './api.js';
import { note, noteFailure } from './notices.js';

/** The Reload button, and what became of each reload, whoever asked for it. */
export class Reloads {
  private readonly button = part('reload', HTMLButtonElement);
  private last: Worlds | undefined;

  constructor(private readonly api: AdminApi) {
    this.button.addEventListener('click', () => void this.reload());
  }

  show(now: Worlds): void {
    const { last } = this;
    this.last = now;
    part('reload-failure').hidden = now.error === null;
    write(part('reload-error'), now.error ?? '');
    if (!last) return;
    const changed = now.worlds.filter(
      ({ name, version }) => version > (last.worlds.find((old) => old.name === name)?.version ?? version),
    );
    if (changed.length > 0)
      note(`Reloaded ${changed.map(({ name, version }) => `${name} (version ${version})`).join(', ')}.`);
    else if (last.error !== null && now.error === null) note('The files load again.');
  }

  private async reload(): Promise<void> {
    this.button.disabled = true;
    try {
      const { worlds } = await this.api.reload();
      if (worlds.every(({ change }) => change === 'none')) note('Nothing has changed in the files.');
    } catch (error) {
      // The next poll of the worlds shows the error in full.
      if (refusedWith(error, 422)) note('The files have errors, so nothing was changed.', 'bad');
      else noteFailure('reload', error);
    }
    this.button.disabled = false;
  }
}
