import { once } from 'node:events';
import { type AddressInfo, type Socket, connect, createServer } from 'node:net';

/** A loopback TCP relay in front of a server's page, which delays bytes and cuts connections. */
export class Relay {
  /** While true, new connections are dropped. */
  refusing = false;
  /** Where new connections go. */
  targetUrl = '';
  readonly #sockets = new Set<Socket>();
  readonly #listener = createServer({ noDelay: true, allowHalfOpen: true });

  static async start(targetUrl: string, roundTripMs: number): Promise<Relay> {
    const relay = new Relay();
    relay.targetUrl = targetUrl;
    relay.#listener.on('connection', (near) => {
      if (relay.refusing) return void near.destroy();
      const port = Number(new URL(relay.targetUrl).port);
      const far = connect({ host: '127.0.0.1', port, noDelay: true, allowHalfOpen: true });
      relay.#forward(near, far, roundTripMs / 2);
      relay.#forward(far, near, roundTripMs / 2);
    });
    await once(relay.#listener.listen(0, '127.0.0.1'), 'listening');
    return relay;
  }

  /** In place of the target's. */
  get url(): string {
    return `http://127.0.0.1:${(this.#listener.address() as AddressInfo).port}/`;
  }

  /** Breaks every connection, with no word to either side. */
  cut(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  close(): void {
    this.#listener.close();
    this.cut();
  }

  // Timers of one length fire in the order in which they were set, so the bytes keep theirs.
  #forward(from: Socket, to: Socket, delayMs: number): void {
    this.#sockets.add(from);
    from.on('data', (bytes) => setTimeout(() => to.writable && to.write(bytes), delayMs));
    from.on('end', () => setTimeout(() => to.end(), delayMs));
    from.on('error', () => setTimeout(() => to.destroy(), delayMs));
    from.on('close', () => this.#sockets.delete(from));
  }
}
