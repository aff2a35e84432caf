// One WebSocket and the Session on it, with the time limit on silence and the round trip.
import { closeOf } from './close_frame.js';
import type { Clock, Socket } from './platform.js';
import { type Ending, type HelloFields, Session, type SessionHandlers, endingOf } from './session.js';
import type { View } from './view.js';

export interface ConnectionHandlers extends Omit<SessionHandlers, 'send' | 'pong' | 'end'> {
  /** Called once, after which the socket is closed. */
  end(ending: Ending): void;
}

const SILENCE_MS = 10_000;
const PING_MS = 1000;
// A longer gap between checks means that this side slept, and messages may be waiting unread.
const MAX_COUNTED_GAP_MS = 1000;

export class Connection {
  session: Session | undefined; // once the socket is open
  roundTripMs: number | undefined;
  readonly #socket: Socket;
  readonly #handlers: ConnectionHandlers;
  #over = false;
  #silentMs = 0;
  #checkedAt: number;
  #ping = { nonce: 0, sentAt: -Infinity, answered: true };

  constructor(socket: Socket, clock: Clock, hello: HelloFields, view: View, handlers: ConnectionHandlers) {
    this.#socket = socket;
    this.#handlers = handlers;
    this.#checkedAt = clock.now();

    const sessionHandlers: SessionHandlers = {
      ...handlers,
      send: (message) => socket.send(message),
      pong: (nonce) => {
        if (nonce !== this.#ping.nonce) return;
        this.#ping.answered = true;
        this.roundTripMs = clock.now() - this.#ping.sentAt;
      },
      end: (ending) => this.#end(ending),
    };
    const broke = (): void =>
      this.#lose(this.session ? 'The connection was lost.' : 'The server cannot be reached.');

    socket.binaryType = 'arraybuffer';
    socket.addEventListener('open', () => {
      if (!this.#over) this.session = new Session(hello, sessionHandlers, view);
    });
    socket.addEventListener('message', ({ data }) => {
      if (this.#over) return;
      this.#silentMs = 0;
      this.#checkedAt = clock.now();
      if (typeof data !== 'string') this.session?.receive(new Uint8Array(data as ArrayBuffer));
      else this.#end({ cause: 'protocolError', message: 'This is not a Lair server: it sent text.' });
    });
    socket.addEventListener('error', broke);
    socket.addEventListener('close', (frame) => {
      const close = closeOf(frame);
      if (close) this.#end(endingOf(close));
      else broke();
    });
  }

  /** Call it at least once a second. */
  check(now: number): void {
    this.#silentMs += Math.min(MAX_COUNTED_GAP_MS, now - this.#checkedAt);
    this.#checkedAt = now;
    if (this.#silentMs >= SILENCE_MS) return this.#lose('The server does not answer.');

    const { nonce, sentAt, answered } = this.#ping;
    if (!this.session?.playing || now - sentAt < (answered ? PING_MS : SILENCE_MS)) return;
    this.#ping = { nonce: nonce + 1, sentAt: now, answered: false };
    this.session.ping(nonce + 1);
  }

  /** Closes the socket, and calls no handler from then on. */
  close(): void {
    this.#over = true;
    this.#socket.close();
  }

  #lose(message: string): void {
    this.#end({ cause: 'lost', message });
  }

  #end(ending: Ending): void {
    if (this.#over) return;
    this.close();
    this.#handlers.end(ending);
  }
}
