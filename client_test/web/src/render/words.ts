import type { Entity, View } from 'lair-client';

/** A name from a world file, such as `time_up`, as words: "Time up". */
export function words(name: string): string {
  const spaced = name.replace(/[_-]+/g, ' ').trim();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** A player's name, or else what it is. */
export function nameOf(view: View, entity: Entity): string {
  return entity.name || words(view.kindName(entity.kind));
}
