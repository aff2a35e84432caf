import type { Entity, Kind, View } from 'lair-client';
import { lookOf, paintStill } from '../render/looks.js';
import { words } from '../render/words.js';
import { fillMeter, part, show, write } from './dom.js';

const LOW_HEALTH = 0.35;

/** The portrait, health and stats of one's own player, or of the one whom a spectator follows. */
export class Vitals {
  private portrayed: Kind | undefined;

  update(view: View): void {
    const spectating = view.welcome.playerId === 0;
    const entity = view.find(view.status.watching);
    if (!show(part('own'), entity !== undefined) || entity === undefined) return;
    const own = !spectating && entity === view.player;
    show(part('abilities'), own);

    const kind = view.kind(entity.kind);
    if (kind !== this.portrayed) this.portray(kind);
    write(part('own-name'), entity.name);
    if (show(part('health-meter'), kind.maxHealth > 0)) {
      write(part('health'), `${entity.health} / ${kind.maxHealth}`);
      fillMeter(part('health-left'), entity.health / kind.maxHealth);
      part('health-left').classList.toggle('low', entity.health < LOW_HEALTH * kind.maxHealth);
    }
    write(part('stats'), statsText(view, entity, own) || words(kind.name));
  }

  private portray(kind: Kind): void {
    this.portrayed = kind;
    const context = part('portrait', HTMLCanvasElement).getContext('2d');
    if (context === null) return;
    const look = lookOf(kind);
    const { width, height } = context.canvas;
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.translate(width / 2, height / 2);
    context.scale(1.2, 1.2);
    context.translate(0, look.shape.motion === 'points' ? 0 : look.shape.height * 0.62);
    paintStill(context, look);
  }
}

function statsText(view: View, entity: Entity, own: boolean): string {
  const values = own ? view.status.stats : entity.stats;
  return view.welcome.stats
    .flatMap(({ name, isPublic }, index) => (own || isPublic ? [`${words(name)} ${values[index] ?? 0}`] : []))
    .join('  ·  ');
}
