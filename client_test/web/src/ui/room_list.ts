import type { Request } from '../game/link.js';
import { words } from '../render/words.js';
import { make, part } from './dom.js';
import type { ListedRoom } from './listing.js';

const MOST_ROOMS = 50;

/** The lobby's public rooms, fullest first. */
export class RoomList {
  private shown = '';

  constructor(private readonly enter: (way: Request) => void) {}

  update(rooms: ListedRoom[], mayWatch: (world: string) => boolean): void {
    const rows = [...rooms]
      .sort((a, b) => b.seats - a.seats)
      .slice(0, MOST_ROOMS)
      .map((room) => ({ room, watchable: mayWatch(room.world) }));
    // A list that is rebuilt loses the focus, and any click that is under way.
    if (this.shown === JSON.stringify(rows)) return;
    this.shown = JSON.stringify(rows);
    part('rooms').replaceChildren(...rows.map(({ room, watchable }) => this.row(room, watchable)));
  }

  private row({ code, world, seats, max_players, spectators }: ListedRoom, watchable: boolean): HTMLElement {
    const button = (text: string, spectate: boolean): HTMLButtonElement => {
      const element = make('button', spectate ? 'watch' : 'join', text);
      element.disabled = !spectate && seats >= max_players;
      element.addEventListener('click', () => this.enter({ world, room: code, spectate }));
      return element;
    };
    const title = make(
      'span',
      'room-name',
      words(world),
      make('span', 'muted', code === world ? '' : ` ${code}`),
    );
    const watchers = spectators > 0 ? `${spectators} watching · ` : '';
    const taken = make('span', seats > 0 ? 'seats busy' : 'seats', `${watchers}${seats} / ${max_players}`);
    const row = make('li', '', title, taken, watchable ? button('Watch', true) : '', button('Join', false));
    row.dataset.room = code;
    return row;
  }
}
