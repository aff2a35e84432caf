import { type Entity, Role, type View } from 'lair-client';
import { make, part, write } from '../ui/dom.js';
import { stateColour } from './state_colour.js';

/** A room may hold tens of thousands, and the filter reaches the rest. */
const MOST_ROWS = 100;

/** The room's monsters with their states. Every word of the filter must be in a kind or a state, or be the id. */
export class MonsterList {
  private readonly filter = part('filter', HTMLInputElement);
  private readonly list = part('monsters');
  private readonly rows = new Map<number, { button: HTMLElement; name: HTMLElement; state: HTMLElement }>();
  private matches: Entity[] = [];
  private revealed = '';

  constructor(
    private readonly select: (id: number) => void,
    onFilter: () => void,
  ) {
    this.filter.addEventListener('input', onFilter);
    this.filter.addEventListener('keydown', ({ key }) => {
      if (key === 'Enter') this.selectNext(0, 1);
      if (key === 'Enter' || key === 'Escape') this.filter.blur();
    });
  }

  /** Selects the match after or before a monster, round and round. */
  selectNext(id: number, direction: 1 | -1): void {
    const index = this.matches.findIndex((entity) => entity.id === id);
    const next = this.matches.at(
      index < 0 ? Math.min(direction, 0) : (index + direction) % this.matches.length,
    );
    if (next) this.select(next.id);
  }

  show(view: View, selected: number): void {
    const terms = this.filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const monsters = view.entities.filter(({ kind }) => view.kind(kind).role === Role.MONSTER);
    const matches = ({ id, kind, state }: Entity) => {
      const words = `${view.kindName(kind)} ${view.stateName(state)}`.toLowerCase();
      return terms.every((term) => term === `#${id}` || term === `${id}` || words.includes(term));
    };
    this.matches = (terms.length > 0 ? monsters.filter(matches) : monsters).sort((a, b) => a.id - b.id);
    const listed = this.matches.slice(0, MOST_ROWS);

    const buttons = listed.map((entity) => this.row(view, entity, entity.id === selected));
    const { children } = this.list;
    if (buttons.length !== children.length || buttons.some((button, index) => button !== children[index])) {
      for (const [id, { button }] of this.rows) {
        if (buttons.includes(button)) continue;
        button.remove();
        this.rows.delete(id);
      }
      // Rows that stay are not moved, which would take the focus from them.
      buttons.forEach(
        (button, index) => button.isConnected || this.list.insertBefore(button, children[index] ?? null),
      );
    }

    this.reveal(selected);

    const count = (number: number) => number.toLocaleString('en');
    write(
      part('monster-count'),
      `${terms.length > 0 ? `${count(this.matches.length)} of ` : ''}${count(monsters.length)}`,
    );
    const unlisted = this.matches.length - listed.length;
    write(part('unlisted'), unlisted > 0 ? `${count(unlisted)} more: filter to find them.` : '');
  }

  /** Scrolls the list to a newly selected monster, and again if the panes round it change its height. */
  private reveal(id: number): void {
    const { list } = this;
    const button = this.rows.get(id)?.button;
    const key = `${id} ${list.clientHeight}`;
    if (!button || key === this.revealed) return;
    this.revealed = key;
    const top = button.offsetTop - list.offsetTop;
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + button.offsetHeight - list.clientHeight));
  }

  private row(view: View, { id, kind, state }: Entity, selected: boolean): HTMLElement {
    let row = this.rows.get(id);
    if (!row) {
      const [name, state] = [make('span', 'kind'), make('span', 'state')];
      row = { button: make('button', '', name, make('span', 'id', `#${id}`), state), name, state };
      row.button.dataset.id = String(id);
      row.button.addEventListener('click', () => this.select(id));
      this.rows.set(id, row);
    }
    write(row.name, view.kindName(kind));
    write(row.state, view.stateName(state));
    row.state.style.setProperty('--state', stateColour(view.stateName(state)));
    row.button.classList.toggle('selected', selected);
    return row.button;
  }
}
