import { hasLineOfSight, type Entity, isDead, Movement, ownSpot, Role, spotOf, type View } from 'lair-client';

export function isLivingMonster(view: View, entity: Entity): boolean {
  return view.kind(entity.kind).role === Role.MONSTER && !isDead(view, entity);
}

/**
 * Whom a key or a finger aims at: the nearest living monster with no wall between or, failing that, the nearest other
 * player. On a grid, only a monster in the same row or column.
 */
export function nearestFoe(view: View): Entity | undefined {
  const own = ownSpot(view);
  const onGrid = view.welcome.movement === Movement.GRID;
  const candidates = view.entities.flatMap((entity) => {
    const isPlayer = view.kind(entity.kind).role === Role.PLAYER;
    const eligible = isPlayer
      ? !onGrid && entity !== view.player && !isDead(view, entity)
      : isLivingMonster(view, entity);
    if (!eligible) return [];
    const spot = spotOf(view, entity);
    if (onGrid && Math.floor(spot.x) !== Math.floor(own.x) && Math.floor(spot.y) !== Math.floor(own.y))
      return [];
    return [{ entity, spot, isPlayer, distance: Math.hypot(spot.x - own.x, spot.y - own.y) }];
  });
  candidates.sort((a, b) => Number(a.isPlayer) - Number(b.isPlayer) || a.distance - b.distance);
  return candidates.find(({ spot }) => hasLineOfSight(view, own, spot))?.entity;
}
