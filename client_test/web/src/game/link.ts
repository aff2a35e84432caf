// Links keep everything in the fragment, which the browser never sends, so a token in one reaches no log.
import type { HelloFields } from 'lair-client';

/** Who wants to play where. */
export type Request = Omit<HelloFields, 'resumeToken'>;

export function parseLink(fragment: string): Request {
  const fields = new URLSearchParams(fragment.replace(/^#/, ''));
  const field = (key: string): string | undefined => fields.get(key)?.trim() || undefined;
  return {
    room: field('room'),
    world: field('world'),
    name: field('name'),
    playerClass: field('class'),
    token: field('token'),
    spectate: fields.has('spectate'),
  };
}

/** Whether a link skips the lobby. */
export function leadsIn({ room, world, token, spectate }: Request): boolean {
  return Boolean(room ?? world ?? token ?? spectate);
}

export function lobbyLink(): string {
  return location.origin + location.pathname + location.search;
}

export function roomLink(room: string, spectate = false): string {
  return `${lobbyLink()}#room=${encodeURIComponent(room)}${spectate ? '&spectate' : ''}`;
}

/** Relative to the page, so that it works behind a proxy that adds a prefix. */
export function socketUrl(): string {
  return new URL('play', location.href).href.replace(/^http/, 'ws');
}
