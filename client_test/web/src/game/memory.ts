// What the browser remembers. Storage may be switched off or hold anything, and the game works without it.
import type { Seat } from 'lair-client';
import type { Request } from './link.js';

/** How a tab got into its room, and what takes its seat back after a reload. */
export interface Visit {
  request: Request;
  seat: Seat;
}

const FIRST_NAMES = [
  'Amber',
  'Bold',
  'Brisk',
  'Clever',
  'Dusky',
  'Keen',
  'Lucky',
  'Merry',
  'Nimble',
  'Quiet',
  'Rusty',
  'Wild',
];
const LAST_NAMES = [
  'Badger',
  'Crow',
  'Ferret',
  'Fox',
  'Hare',
  'Heron',
  'Lynx',
  'Marten',
  'Moth',
  'Newt',
  'Otter',
  'Wren',
];

type Store = 'localStorage' | 'sessionStorage';

function read(store: Store, key: string): unknown {
  try {
    return JSON.parse(window[store].getItem(`lair.${key}`) ?? 'null');
  } catch {
    return null;
  }
}

function keep(store: Store, key: string, value: unknown): void {
  try {
    window[store].setItem(`lair.${key}`, JSON.stringify(value));
  } catch {
    // It is then asked for again, or made up again.
  }
}

/** The name that was last played under, or else a made-up one. */
export function recallName(): string {
  const name = read('localStorage', 'name');
  const pick = (list: string[]): string => list[Math.floor(Math.random() * list.length)] ?? '';
  return typeof name === 'string' && name !== '' ? name : `${pick(FIRST_NAMES)} ${pick(LAST_NAMES)}`;
}

export function keepName(name: string): void {
  keep('localStorage', 'name', name);
}

export function recallPrediction(): boolean {
  return read('localStorage', 'prediction') !== false;
}

export function keepPrediction(on: boolean): void {
  keep('localStorage', 'prediction', on);
}

export function recallVisit(): Visit | undefined {
  const visit = read('sessionStorage', 'visit') as Partial<Visit> | null;
  const { request, seat } = visit ?? {};
  return typeof request?.name === 'string' && typeof seat?.resumeToken === 'string'
    ? { request, seat }
    : undefined;
}

export function keepVisit(visit: Visit | undefined): void {
  keep('sessionStorage', 'visit', visit ?? null);
}
