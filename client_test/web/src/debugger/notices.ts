import { part, write } from '../ui/dom.js';
import { Refusal } from './api.js';

const NOTE_MS = 6000;
let noteTimer: ReturnType<typeof setTimeout> | undefined;

/** A line that goes away by itself. */
export function note(text: string, tone: 'good' | 'bad' = 'good'): void {
  const element = part('note');
  element.textContent = text;
  element.className = tone;
  clearTimeout(noteTimer);
  noteTimer = setTimeout(() => (element.textContent = ''), NOTE_MS);
}

export function noteFailure(doing: string, error: unknown): void {
  note(
    `Could not ${doing}. ${error instanceof Refusal ? error.message : 'The server did not answer.'}`,
    'bad',
  );
}

/** It stays until it is set to nothing. */
export function showTrouble(text: string): void {
  write(part('trouble'), text);
}
