// The little that the library needs of a browser, Node or a test.

export interface Clock {
  /** Milliseconds, on a clock that never goes back. */
  now(): number;
  /** Calls back once, and returns a function that cancels the call. */
  after(milliseconds: number, callback: () => void): () => void;
}

/** The status and text with which a WebSocket was closed. */
export interface CloseFrame {
  code?: number;
  reason?: string;
}

/** The part of the standard WebSocket that is used. The `ws` package has it too. */
export interface Socket {
  binaryType: string;
  send(data: Uint8Array): void;
  close(): void;
  addEventListener(type: 'open' | 'error', listener: () => void): void;
  addEventListener(type: 'close', listener: (event?: CloseFrame) => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
}

export type SocketConstructor = new (url: string, protocols?: string[]) => Socket;

interface Globals {
  performance: { now(): number };
  setTimeout(callback: () => void, milliseconds: number): unknown;
  clearTimeout(handle: unknown): void;
  WebSocket?: SocketConstructor;
}

const globals = globalThis as unknown as Globals;

export const systemClock: Clock = {
  now: () => globals.performance.now(),
  after(milliseconds, callback) {
    const handle = globals.setTimeout(callback, Math.ceil(milliseconds));
    return () => globals.clearTimeout(handle);
  },
};

export function systemSocket(): SocketConstructor {
  if (!globals.WebSocket)
    throw new Error('There is no global WebSocket here: pass one as the option `WebSocket`.');
  return globals.WebSocket;
}
