import { Form, hasDuelTurn, isDead, isDuelling, type View } from 'lair-client';
import { words } from '../render/words.js';
import { make, part, write } from './dom.js';
import { secondsUntil } from './time.js';

const SVG = 'http://www.w3.org/2000/svg';
const ICONS: Partial<Record<Form, string>> = {
  [Form.MELEE]: 'M21 3l-1 5L10 17l-3-3 9-10zM5 12l7 7M8 16l-5 5',
  [Form.SHOT]: 'M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6M12 12h.01',
  [Form.PROJECTILE]: 'M5 19L21 3M14 3h7v7M2 18l3-3h4v4l-3 3v-4z',
  [Form.AREA]: 'M12 2l2 6 6-3-3 6 5 3-6 1 1 6-5-4-5 4 1-6-6-1 5-3-3-6 6 3z',
  [Form.HEAL]: 'M9 3h6v6h6v6h-6v6H9v-6H3V9h6z',
  [Form.FLEE]: 'M11 5l-7 7 7 7M20 5l-7 7 7 7',
};
const PLAIN_ICON = 'M12 3l9 9-9 9-9-9z';
/** A shorter wait shows as a shade only: a number would just flicker. */
const COUNTED_SECONDS = 1.2;

/** The key of a player's first, second and later abilities. */
export function keyOfSlot(slot: number): string {
  return slot === 0 ? 'Space' : slot < 9 ? String(slot + 1) : '';
}

function icon(form: Form): SVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', ICONS[form] ?? PLAIN_ICON);
  return svg;
}

interface Slot {
  button: HTMLElement;
  wait: HTMLElement;
  readyTick: number;
  /** Seconds that were left when the wait was first seen. The protocol does not give a cooldown's length. */
  whole: number;
}

/** A button for each ability, shaded while it cools down. */
export class Abilities {
  private slots: Slot[] = [];
  private shown = '';

  constructor(private readonly hold: (slot: number, down: boolean) => void) {}

  update(view: View): void {
    const { abilities } = view.status;
    const types = abilities.map(({ action }) => view.action(action));
    const wanted = JSON.stringify(types.map(({ name, form }) => [name, form]));
    if (wanted !== this.shown) {
      this.shown = wanted;
      // A button that is removed while it is held is never told of its release.
      this.slots.forEach((_, index) => this.hold(index, false));
      this.slots = types.map(({ name, form }, index) => this.makeSlot(index, name, form));
      part('abilities').replaceChildren(...this.slots.map(({ button }) => button));
    }

    const { player } = view;
    const ownTurn = player !== undefined && hasDuelTurn(view, player);
    const barred = player === undefined || isDead(view, player) || isDuelling(view, player);
    this.slots.forEach((slot, index) => {
      const readyTick = abilities[index]?.readyTick ?? 0;
      const left = ownTurn ? 0 : secondsUntil(view, readyTick);
      // A wait that began in one's own turn of a duel is first seen after that turn.
      if (readyTick !== slot.readyTick || left > slot.whole) Object.assign(slot, { readyTick, whole: left });
      const usable = ownTurn || (!barred && types[index]?.form !== Form.FLEE);
      slot.button.style.setProperty('--wait', `${left > 0 ? Math.round((100 * left) / slot.whole) : 0}%`);
      const counted = left > 0 && slot.whole > COUNTED_SECONDS;
      slot.button.classList.toggle('waiting', counted || !usable);
      write(slot.wait, counted ? String(Math.ceil(left)) : '');
    });
  }

  private makeSlot(index: number, name: string, form: Form): Slot {
    const wait = make('span', 'wait');
    const button = make('button', 'ability', icon(form), make('span', 'title', words(name)), wait);
    if (keyOfSlot(index) !== '') button.append(make('kbd', '', keyOfSlot(index)));
    Object.assign(button, { id: `ability-${index + 1}`, tabIndex: -1, title: words(name) });
    button.addEventListener('pointerdown', (event) => {
      event.preventDefault();
      button.setPointerCapture(event.pointerId);
      this.hold(index, true);
    });
    button.addEventListener('lostpointercapture', () => this.hold(index, false));
    return { button, wait, readyTick: 0, whole: 0 };
  }
}
