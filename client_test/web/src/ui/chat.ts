import type { Chat, Presence } from 'lair-client';
import { BY_TOUCH, make, part } from './dom.js';
import { Outbox } from './outbox.js';

const KEPT_LINES = 200;
/** A log that is scrolled to within this of its end follows new lines. */
const AT_END_PIXELS = 12;

/** What was said and what happened, and the field to speak in. While it is open, the log stays and scrolls. */
export class ChatBox {
  private readonly root = part('chat');
  private readonly log = part('chat-log');
  private readonly field = part('chat-input', HTMLInputElement);
  private readonly outbox = new Outbox();

  /** `say` returns whether the line was sent. One that was not stays in the field. */
  constructor(say: (text: string) => boolean) {
    if (BY_TOUCH) this.field.placeholder = 'Chat';
    part('chat-form').addEventListener('submit', (event) => {
      event.preventDefault();
      const text = this.field.value.trim();
      if (text !== '' && !say(text)) return;
      if (text !== '') this.outbox.sent(text, performance.now());
      this.field.value = '';
      this.scrollToEnd();
      // Bringing a phone's keyboard back takes too long to do for each line.
      if (!BY_TOUCH || text === '') this.close();
    });
    this.field.addEventListener('focus', () => this.setOpen(true));
    // A finger may put the keyboard away to read.
    this.root.addEventListener('focusout', ({ relatedTarget }) => {
      if (!BY_TOUCH && !this.root.contains(relatedTarget as Node | null)) this.setOpen(false);
    });
    part('chat-close').addEventListener('click', () => this.close());
    part('stage').addEventListener('pointerdown', () => this.close());
    // A phone's keyboard covers the page, and does not shorten it.
    const visible = window.visualViewport;
    visible?.addEventListener('resize', () => {
      this.root.style.setProperty('--uncovered', `${visible.height}px`);
      this.scrollToEnd();
    });
  }

  focus(): void {
    this.field.focus();
  }

  close(): void {
    this.field.blur();
    this.setOpen(false);
  }

  clear(): void {
    this.close();
    this.log.replaceChildren();
    this.field.value = '';
    this.outbox.empty();
  }

  /** Call it when the connection ends: lines that were on their way go back to the field. */
  takeBackUnanswered(): void {
    this.putBack(this.outbox.empty());
  }

  /** `ownId` is 0 for a spectator, as every spectator's `playerId` is. */
  addChat({ playerId, name, text, refused }: Chat, ownId: number): void {
    if (refused) {
      this.add(make('li', 'news refusal', text));
      this.putBack(this.outbox.refused());
    } else if (name === '') {
      this.addNews(text);
    } else {
      const own = playerId !== 0 && playerId === ownId;
      // A bdi keeps a right-to-left name from reordering the rest of the line.
      this.add(make('li', own ? 'own' : '', make('bdi', 'speaker', name), ' ', make('bdi', 'text', text)));
      if (playerId === ownId) this.putBack(this.outbox.echoed(text));
    }
  }

  addPresence({ name, joined }: Presence): void {
    this.add(make('li', 'news', make('bdi', '', name), joined ? ' joined.' : ' left.'));
  }

  addNews(text: string): void {
    this.add(make('li', 'news', text));
  }

  private putBack(lines: string[]): void {
    if (lines.length > 0) this.field.value = [...lines, this.field.value].join(' ').trimEnd();
  }

  private add(line: HTMLElement): void {
    const { scrollHeight, scrollTop, clientHeight } = this.log;
    const follows =
      !this.root.classList.contains('open') || scrollHeight - scrollTop - clientHeight < AT_END_PIXELS;
    this.log.append(line);
    if (this.log.childElementCount > KEPT_LINES) this.log.firstElementChild?.remove();
    if (follows) this.scrollToEnd();
  }

  private setOpen(open: boolean): void {
    if (this.root.classList.contains('open') === open) return;
    this.root.classList.toggle('open', open);
    this.scrollToEnd();
  }

  private scrollToEnd(): void {
    this.log.scrollTop = this.log.scrollHeight;
  }
}
