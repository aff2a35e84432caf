import { part } from '../ui/dom.js';

/** Each key presses the button with this id, so a key works exactly when its button does. */
const BUTTONS = new Map([
  [' ', 'pause'],
  ['.', 'step'],
  ['r', 'reload'],
  ['f', 'follow'],
  ['0', 'fit'],
  ['+', 'zoom-in'],
  ['=', 'zoom-in'],
  ['-', 'zoom-out'],
  ['Escape', 'deselect'],
]);
const REPEATING = ['step', 'zoom-in', 'zoom-out'];

export function listenToKeys(selectNext: (direction: 1 | -1) => void): void {
  // A clicked control gives up the focus, so that Space pauses. One reached by Tab keeps it, and Space presses it.
  addEventListener(
    'click',
    ({ target, detail }) => detail > 0 && (target as Element).closest('button')?.blur(),
  );

  addEventListener('keydown', (event) => {
    const { key, repeat } = event;
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey || !part('gate').hidden) return;
    if (target.matches('input:not([type="range"]), select') || (key === ' ' && target.matches('button')))
      return;

    const id = BUTTONS.get(key.length === 1 ? key.toLowerCase() : key);
    if (id !== undefined) {
      if (!part(id).hidden && (!repeat || REPEATING.includes(id))) part(id).click();
    } else if (key === '/') part('filter').focus();
    else if (key === 'ArrowDown' || key === 'ArrowUp') selectNext(key === 'ArrowDown' ? 1 : -1);
    else return;
    event.preventDefault();
  });
}
