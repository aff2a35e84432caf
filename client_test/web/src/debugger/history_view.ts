// The selected monster's past: a ribbon of its states, and each transition with the values that fired it.
import { make, part } from '../ui/dom.js';
import type { Monster, Transition } from './api.js';
import { stateName, withValues } from './phrases.js';
import { redraw } from './redraw.js';
import { stateColour } from './state_colour.js';

const RIBBON_SECONDS = 20;
/** About how much of the ribbon a letter takes. */
const LETTER_SHARE = 0.016;

export function showHistory(monster: Monster, history: Transition[], tickRate: number): void {
  redraw(part('ribbon'), [monster.id, monster.tick, monster.state, history.length], () =>
    ribbon(monster, history, tickRate),
  );
  redraw(part('transitions'), history, () =>
    history.length > 0 ? history.map(row).reverse() : [make('li', 'empty', 'None that the room remembers.')],
  );
}

function row({ tick, from, to, rule, event, why }: Transition): HTMLElement {
  const element = make(
    'li',
    '',
    make('span', 'move', stateName(from), '→', stateName(to), event && make('span', 'event', event)),
    make('span', 'at', `tick ${tick}`),
    make('span', 'why', ...withValues(why)),
  );
  Object.assign(element.dataset, { from, to }, rule === null ? {} : { rule });
  return element;
}

function ribbon(monster: Monster, history: Transition[], tickRate: number): HTMLElement[] {
  const length = RIBBON_SECONDS * tickRate;
  const earliest = monster.tick - length;
  const entered = monster.tick - Math.round(monster.state_seconds * tickRate);
  const stays = history.map(({ tick, to }) => ({ tick, state: to }));
  if (stays.at(-1)?.state !== monster.state) stays.push({ tick: entered, state: monster.state });
  // When it entered the state that it left first is not known, so that stay fades in.
  if (history[0]) stays.unshift({ tick: 0, state: history[0].from });
  return stays.flatMap(({ tick, state }, index) => {
    const [start, end] = [Math.max(tick, earliest), stays[index + 1]?.tick ?? monster.tick];
    if (end <= start) return [];
    const stay = make('span', '', (end - start) / length > LETTER_SHARE * (state.length + 1) ? state : '');
    stay.classList.toggle('open-ended', tick === 0);
    stay.style.setProperty('--state', stateColour(state));
    stay.style.left = `${(100 * (start - earliest)) / length}%`;
    stay.style.width = `${(100 * (end - start)) / length}%`;
    return [stay];
  });
}
