// Short ways to write the server's messages.
import { type MessageInitShape, create, toBinary } from '@bufbuild/protobuf';

import * as wire from './generated/protocol_pb.js';
import { View } from './view.js';

export type Body = NonNullable<MessageInitShape<typeof wire.ServerMessageSchema>['body']>;
type Fields<Schema extends typeof wire.WelcomeSchema | typeof wire.SnapshotSchema> = Exclude<
  MessageInitShape<Schema>,
  { $typeName: string }
>;
export type WelcomeFields = Fields<typeof wire.WelcomeSchema>;
export type SnapshotFields = Omit<Fields<typeof wire.SnapshotSchema>, 'tick'>;

export const encode = (body: Body): Uint8Array =>
  toBinary(wire.ServerMessageSchema, create(wire.ServerMessageSchema, { body }));

export const welcome = (fields: WelcomeFields = {}): wire.Welcome =>
  create(wire.WelcomeSchema, { tickRate: 20, playerId: 1, world: 'keep', room: 'r1', ...fields });

export const snapshot = (tick: number | undefined, fields: SnapshotFields = {}): wire.Snapshot =>
  create(wire.SnapshotSchema, tick === undefined ? fields : { ...fields, tick: BigInt(tick) });

/** From rows of text in which '#' is a wall. */
export function mapOf(
  rows: string[],
  doors: Pick<wire.Area, 'x' | 'y' | 'width' | 'height'>[] = [],
): wire.Map {
  const cells = [...rows.join('')];
  const walls = new Uint8Array(Math.ceil(cells.length / 8));
  cells.forEach((cell, index) => {
    if (cell === '#') walls[index >> 3]! |= 1 << (index % 8);
  });
  return create(wire.MapSchema, { width: rows[0]?.length, height: rows.length, walls, doors });
}

export function viewOf(fields: WelcomeFields = {}, first?: SnapshotFields): View {
  const view = new View();
  view.reset(welcome(fields));
  if (first) view.apply(snapshot(1, first));
  return view;
}
