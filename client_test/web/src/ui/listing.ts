// The answer to `GET rooms`.

export interface ListedWorld {
  name: string;
  description: string;
  classes: string[];
}

export interface ListedRoom {
  code: string;
  world: string;
  seats: number;
  max_players: number;
  spectators: number;
}

export interface Listing {
  token_required: boolean;
  worlds: ListedWorld[];
  rooms: ListedRoom[];
}

const TIMEOUT_MS = 5000;

/** Undefined if the server does not answer, or if something else answers for it. */
export async function fetchListing(): Promise<Listing | undefined> {
  try {
    const response = await fetch('rooms', { cache: 'no-store', signal: AbortSignal.timeout(TIMEOUT_MS) });
    const listing = (await response.json()) as Listing;
    return response.ok && Array.isArray(listing.worlds) && Array.isArray(listing.rooms) ? listing : undefined;
  } catch {
    return undefined;
  }
}
