import { part, show, write } from './dom.js';

/** The two popovers of the toolbar, of which one at most is open. */
export class Toolbar {
  private open: 'help' | 'invite' | undefined;

  constructor(private readonly inviteLink: () => string) {
    part('help-toggle').addEventListener('click', () => this.toggleHelp());
    part('invite').addEventListener('click', () => {
      this.show(this.open === 'invite' ? undefined : 'invite');
      if (this.open === 'invite') void this.copyLink();
    });
    part('stage').addEventListener('pointerdown', () => this.close());
    // Space would press a clicked control again, where the player means to attack. `detail` is 0 for a key's press.
    part('game').addEventListener('click', ({ target, detail }) => {
      if (detail > 0 && target instanceof HTMLElement && target.matches('button, [type="checkbox"]'))
        target.blur();
    });
  }

  toggleHelp(): void {
    this.show(this.open === 'help' ? undefined : 'help');
  }

  close(): void {
    this.show(undefined);
  }

  private show(which: typeof this.open): void {
    this.open = which;
    part('help-toggle').setAttribute('aria-expanded', String(show(part('help'), which === 'help')));
    part('invite').setAttribute('aria-expanded', String(show(part('invite-panel'), which === 'invite')));
  }

  private async copyLink(): Promise<void> {
    const field = part('invite-link', HTMLInputElement);
    field.value = this.inviteLink();
    try {
      await navigator.clipboard.writeText(field.value);
      write(part('invite-note'), 'Copied. Whoever opens it joins this room.');
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      field.select();
      write(part('invite-note'), 'Copy this link. Whoever opens it joins this room.');
    }
  }
}
