// Draws what tells a player about a creature: its attacks, health, name and warning mark.
import { Form, POSITION_UNITS, Role } from 'lair-client';
import type { Actor } from './actor.js';
import { BAD, FRIEND, GOLD, GOOD, INK, shade, WHITE } from './art/colour.js';
import { FLIGHT, sideColour } from './figures.js';
import { distanceToWall } from './rays.js';
import type { Scene } from './scene.js';
import { nameOf, words } from './words.js';

const LONGEST_AIM = 24;

function drawWindup(scene: Scene, actor: Actor, form: Form, range: number, share: number): void {
  const { floor, stamps } = scene;
  const { x, y } = actor.pose;
  const hostile = actor.role === Role.MONSTER;
  const tint = form === Form.HEAL ? GOOD : hostile ? 0xff4a3d : FRIEND;
  const rotation = actor.angle;
  if (form === Form.AREA || form === Form.HEAL) {
    // The inner disc reaches the rim as the blow lands.
    for (const radius of [range, range * share])
      floor.put(stamps.area, x, y, 2 * radius, 2 * radius, { tint });
  } else if (hostile && form === Form.MELEE) {
    for (const radius of [range, range * share]) {
      floor.put(stamps.wedge, x, y, 2 * radius, 2 * radius, { tint, rotation, alpha: 0.45 + share * 0.4 });
    }
  } else if (hostile && (form === Form.SHOT || form === Form.PROJECTILE)) {
    const wall = (cellX: number, cellY: number) => scene.view.isWall(cellX, cellY);
    const length = distanceToWall(wall, actor.pose, rotation, Math.min(range, LONGEST_AIM));
    floor.put(stamps.beam, x, y - FLIGHT, length, 0.45 - 0.28 * share, {
      tint,
      rotation,
      anchorX: 0,
      alpha: 0.2 + share * 0.6,
    });
  }
}

function drawLanding(scene: Scene, actor: Actor, form: Form, range: number, since: number): void {
  const { light, stamps } = scene;
  const { x, y } = actor.pose;
  const hostile = actor.role === Role.MONSTER;
  if (form === Form.AREA || form === Form.HEAL) {
    const share = Math.min(since / 0.3, 1);
    const tint = form === Form.HEAL ? GOOD : hostile ? 0xff6a3d : 0xffa94d;
    const side = 2 * range * (0.75 + 0.25 * Math.sqrt(share));
    light.put(stamps.area, x, y, side, side, { tint, alpha: 1 - share });
    light.put(stamps.glow, x, y, side * 1.2, side * 1.2, { tint, alpha: 1 - share });
  } else if (form === Form.MELEE && since < 0.2) {
    const share = since / 0.2;
    const side = 2 * Math.max(range * 0.85, 1);
    const manner = {
      tint: hostile ? 0xffa08a : 0xfff3d6,
      alpha: 1 - share ** 2,
      rotation: actor.angle + (share - 0.4) * actor.side * 0.7,
    };
    light.put(stamps.slash, x, y - FLIGHT, side, side * actor.side, manner);
  }
}

export function drawDeed(scene: Scene, actor: Actor): void {
  if (actor.deed === undefined) return;
  const { type, windup, since } = actor.deed;
  const range = type.range / POSITION_UNITS;
  if (windup === undefined) drawLanding(scene, actor, type.form, range, since);
  else drawWindup(scene, actor, type.form, range, windup);
}

function drawBar(scene: Scene, actor: Actor, y: number, maxHealth: number): void {
  const { signs, stamps, pixel } = scene;
  const width = Math.max(actor.costume.look.size * 0.72, 22 * pixel);
  const left = actor.pose.x - width / 2;
  const part = (health: number, tint: number): void =>
    signs.put(stamps.block, left, y, width * Math.min(health / maxHealth, 1), 4 * pixel, {
      tint,
      anchorX: 0,
    });
  signs.put(stamps.block, actor.pose.x, y, width + 3 * pixel, 7 * pixel, { tint: INK, alpha: 0.9 });
  part(actor.trail, 0xfff3d6);
  part(actor.pose.entity.health, actor.role === Role.PLAYER ? GOOD : BAD);
}

/** `pointedAt` adds a monster's or a pickup's name, and a monster's state. */
export function drawSigns(scene: Scene, actor: Actor, pointedAt: boolean): void {
  const { view, signs, pixel } = scene;
  const { x, entity } = actor.pose;
  const { maxHealth } = view.kind(entity.kind);
  const alive = actor.diedAt === undefined;
  const isPlayer = actor.role === Role.PLAYER;
  let y = alive ? actor.head : actor.pose.y - 0.3;
  if (alive && maxHealth > 0 && (entity.health < maxHealth || pointedAt)) {
    drawBar(scene, actor, y - 7 * pixel, maxHealth);
    y -= 9 * pixel;
  }
  if (isPlayer || pointedAt) {
    const state =
      actor.role === Role.MONSTER ? ` · ${words(view.stateName(entity.state)).toLowerCase()}` : '';
    const manner = { tint: isPlayer ? shade(sideColour(scene, actor), 0.35) : WHITE, alpha: alive ? 1 : 0.6 };
    signs.putText(scene.labels.get(nameOf(view, entity) + state), x, y - 10 * pixel, 19 * pixel, manner);
    y -= 18 * pixel;
  }
  if (alive && actor.warning) {
    const age = scene.now - actor.warning.at;
    const side = 0.66 * (1 + Math.exp(-age * 7) * Math.sin(age * 22) * 0.6);
    signs.put(scene.stamps.warning, x, y - 0.04, side, side, { anchorY: 1 });
  }
}

/** A ring round two who duel, and a mark over the one whose turn it is. */
export function drawDuel(scene: Scene, player: Actor, foe: Actor | undefined, playersTurn: boolean): void {
  const { x, y } = (foe ?? player).pose;
  const centre = { x: (x + player.pose.x) / 2, y: (y + player.pose.y) / 2 };
  const radius = Math.hypot(x - centre.x, y - centre.y) + 1.3;
  scene.floor.put(scene.stamps.area, centre.x, centre.y, 2 * radius, 2 * radius, { tint: GOLD, alpha: 0.7 });
  for (let stud = 0; stud < 8; stud++) {
    const angle = scene.now * 0.4 + (stud * Math.PI) / 4;
    scene.floor.put(
      scene.stamps.spark,
      centre.x + Math.cos(angle) * radius,
      centre.y + Math.sin(angle) * radius,
      0.4,
      0.4,
      { tint: GOLD },
    );
  }
  const mover = playersTurn ? player : foe;
  if (mover === undefined) return;
  const above = mover.head - (playersTurn ? 40 : 24) * scene.pixel + Math.sin(scene.now * 7) * 0.06;
  scene.signs.put(scene.stamps.pointer, mover.pose.x, above, 0.36, 0.42, {
    tint: playersTurn ? GOLD : BAD,
    rotation: Math.PI / 2,
  });
}
