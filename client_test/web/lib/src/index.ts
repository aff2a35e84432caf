// The package's public names. docs/clients/web-library.md is their manual.
export {
  Client,
  type ClientEvents,
  type ClientOptions,
  type ClientState,
  type Picture,
  type Speech,
  type Travel,
} from './client.js';
export {
  hasDuelTurn,
  hasTrait,
  isActing,
  isCreature,
  isDead,
  isDuelling,
  loomingArea,
  maxHealthOf,
  shieldOf,
} from './conditions.js';
export type { Aim } from './controls.js';
export type { Action, ActiveStatus, Anchor, Entity } from './entity.js';
export type { Steering } from './forecast.js';
export {
  type ActionType,
  ActionType_Affects as Affects,
  ActionType_Form as Form,
  type Area,
  type Chat,
  type Close,
  Close_Reason as CloseReason,
  Entity_Trait as Trait,
  type Event as GameEvent,
  type Holding,
  type Interaction,
  type Item,
  ItemRequest_Action as ItemAction,
  type Kind,
  Kind_Role as Role,
  type Map as GameMap,
  type Menu,
  type Menu_Option as MenuOption,
  type Notice,
  type Presence,
  type Score,
  type Stat,
  type StatusType,
  type Team,
  type TeamScore,
  type Welcome,
  Welcome_Movement as Movement,
} from './generated/protocol_pb.js';
export * as protocol from './generated/protocol_pb.js';
export { type Spot, hasLineOfSight, ownSpot, spotOf } from './geometry.js';
export { canInteract, nearestInteractable } from './interaction.js';
export { Interpolator, type Pose } from './interpolator.js';
export { isOthersLoot, itemCount, slotsUsed } from './items.js';
export { type ExactPosition, type Move, stepPlayer } from './movement.js';
export type { PlainData } from './plain_data.js';
export type { Clock, CloseFrame, Socket, SocketConstructor } from './platform.js';
export { Predictor } from './predictor.js';
export type { Rejoin, Seat } from './rejoiner.js';
export type { CustomMessage, Request } from './requests.js';
export { type Ending, type HelloFields, type InputFields, Session, type SessionHandlers } from './session.js';
export { type Relation, hasTeams, ownTeam, relationOf, resultFor, teamOf, teamRelation } from './teams.js';
export * from './units.js';
export {
  type Ability,
  type Departure,
  ProtocolError,
  type RoomState,
  type Self,
  type Status,
  View,
  areaContains,
  isOnMap,
} from './view.js';
