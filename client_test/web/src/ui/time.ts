import type { View } from 'lair-client';

export function secondsUntil(view: View, tick: number): number {
  return Math.max(tick - view.tick, 0) / view.welcome.tickRate;
}

/** As "9:05". */
export function clockText(seconds: number): string {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}
