// What the protocol's own states and actions say of an entity, in any world.
import type { Entity } from './entity.js';
import { type ActionType, ActionType_Form } from './generated/protocol_pb.js';
import type { View } from './view.js';

export function isDead(view: View, entity: Entity): boolean {
  return entity.health === 0 && view.kind(entity.kind).maxHealth > 0;
}

export function isActing(view: View, { action }: Entity): boolean {
  return action !== undefined && view.tick < action.startTick + action.duration;
}

/** For players: a monster's states are its world's own. */
export function hasDuelTurn(view: View, player: Entity): boolean {
  return view.stateName(player.state) === 'duel_turn';
}

export function isDuelling(view: View, player: Entity): boolean {
  return hasDuelTurn(view, player) || view.stateName(player.state) === 'duel_wait';
}

/** The area attack that it has begun and that has yet to land. */
export function loomingArea(view: View, entity: Entity): ActionType | undefined {
  if (!entity.action || !isActing(view, entity)) return undefined;
  const type = view.action(entity.action.type);
  const looms = type.form === ActionType_Form.AREA && view.tick < entity.action.startTick + type.landsAfter;
  return looms ? type : undefined;
}
