import type { Chat } from 'lair-client';
import { BY_TOUCH, make, part } from './dom.js';

const KEPT_LINES = 40;

/** What was said and what happened, and the field to speak in. */
export class ChatBox {
  private readonly log = part('chat-log');
  private readonly field = part('chat-input', HTMLInputElement);

  /** `say` returns whether the line was sent. One that was not stays in the field. */
  constructor(say: (text: string) => boolean) {
    if (BY_TOUCH) this.field.placeholder = 'Chat';
    part('chat-form').addEventListener('submit', (event) => {
      event.preventDefault();
      const text = this.field.value.trim();
      if (text === '' || say(text)) this.field.value = '';
      this.field.blur();
    });
  }

  focus(): void {
    this.field.focus();
  }

  clear(): void {
    this.log.replaceChildren();
    this.field.value = '';
  }

  addChat({ name, text }: Chat, own: boolean): void {
    if (name === '') this.addNews(text);
    // A bdi keeps a right-to-left name from reordering the rest of the line.
    else this.add(make('li', own ? 'own' : '', make('bdi', 'speaker', name), ' ', make('bdi', 'text', text)));
  }

  addNews(text: string): void {
    this.add(make('li', 'news', text));
  }

  private add(line: HTMLElement): void {
    this.log.append(line);
    if (this.log.childElementCount > KEPT_LINES) this.log.firstElementChild?.remove();
  }
}
