import type { Request } from '../game/link.js';
import { words } from '../render/words.js';
import { paintBackdrop } from './backdrop.js';
import { make, part, show, write } from './dom.js';
import { fetchListing, type ListedRoom, type Listing } from './listing.js';

const REFRESH_MS = 3000;
const MOST_ROOMS = 50;
const UNREACHABLE = 'The server does not answer. Still trying…';

/** A row of radio buttons. */
class Choices {
  private options = '';

  constructor(
    private readonly row: HTMLElement,
    private readonly field: string,
  ) {}

  get value(): string {
    return this.row.querySelector<HTMLInputElement>(':checked')?.value ?? '';
  }

  /** Keeps the choice if it is still on offer. */
  offer(values: string[], preferred: string): void {
    if (this.options === JSON.stringify(values)) return;
    this.options = JSON.stringify(values);
    const chosen = [this.value, preferred].find((value) => values.includes(value)) ?? values[0];
    this.row.replaceChildren(
      ...values.map((value) => {
        const radio = Object.assign(make('input', ''), {
          type: 'radio',
          name: this.field,
          value,
          checked: value === chosen,
        });
        return make('label', '', radio, make('span', '', words(value)));
      }),
    );
  }
}

/** The first screen: who to be, and where to play. */
export class Lobby {
  private readonly root = part('lobby');
  private readonly name = part('name', HTMLInputElement);
  private readonly token = part('token', HTMLInputElement);
  private readonly worlds = new Choices(part('worlds'), 'world');
  private readonly classes = new Choices(part('classes'), 'class');
  private listing: Listing | undefined;
  private listedRooms = '';
  private last: Request = {};
  private error = '';
  private timer: number | undefined;

  constructor(private readonly enter: (request: Request) => void) {
    part('join-form').addEventListener('submit', (event) => {
      event.preventDefault();
      this.go({});
    });
    part('open-private').addEventListener('click', () => this.go({ openPrivateRoom: true }));
    part('spectate').addEventListener('click', () => this.go({ spectate: true }));
    part('worlds').addEventListener('change', () => this.describeWorld());
    const backdrop = part('backdrop', HTMLCanvasElement);
    new ResizeObserver(() => paintBackdrop(backdrop)).observe(backdrop);
  }

  /** `last` fills the form in. */
  open(last: Request, error = ''): void {
    this.last = last;
    this.error = error;
    this.name.value = last.name ?? '';
    this.name.placeholder = last.name ?? '';
    this.token.value = last.token ?? '';
    this.showError(error);
    show(this.root, true);
    clearInterval(this.timer);
    this.timer = window.setInterval(() => {
      if (!document.hidden) void this.refresh();
    }, REFRESH_MS);
    void this.refresh();
  }

  close(): void {
    show(this.root, false);
    clearInterval(this.timer);
  }

  private go(way: Request): void {
    const world = way.world ?? this.worlds.value;
    this.enter({
      name: this.name.value.trim() || this.last.name,
      world,
      playerClass: world === this.worlds.value ? this.classes.value : '',
      token: this.token.value.trim(),
      ...way,
    });
  }

  private showError(text: string): void {
    write(part('lobby-error'), text);
    show(part('lobby-error'), text !== '');
  }

  private async refresh(): Promise<void> {
    const listing = await fetchListing();
    this.showError(this.error || (listing ? '' : UNREACHABLE));
    if (listing === undefined) return;
    this.listing = listing;
    show(part('token-field'), listing.token_required);
    this.worlds.offer(
      listing.worlds.map(({ name }) => name),
      this.last.world ?? '',
    );
    this.describeWorld();

    // A list that is rebuilt loses the focus, and any click that is under way.
    const rooms = [...listing.rooms].sort((a, b) => b.seats - a.seats).slice(0, MOST_ROOMS);
    if (this.listedRooms === JSON.stringify(rooms)) return;
    this.listedRooms = JSON.stringify(rooms);
    part('rooms').replaceChildren(...rooms.map((room) => this.roomRow(room)));
  }

  private describeWorld(): void {
    const world = this.listing?.worlds.find(({ name }) => name === this.worlds.value);
    write(part('world-description'), world?.description ?? '');
    this.classes.offer(world?.classes ?? [], this.last.playerClass ?? '');
  }

  private roomRow({ code, world, seats, max_players, spectators }: ListedRoom): HTMLElement {
    const button = (text: string, spectate: boolean): HTMLButtonElement => {
      const element = make('button', spectate ? 'watch' : 'join', text);
      element.disabled = !spectate && seats >= max_players;
      element.addEventListener('click', () => this.go({ world, room: code, spectate }));
      return element;
    };
    const title = make(
      'span',
      'room-name',
      words(world),
      make('span', 'muted', code === world ? '' : ` ${code}`),
    );
    const watchers = spectators > 0 ? `${spectators} watching · ` : '';
    const taken = make(
      'span',
      seats > 0 ? 'seats busy' : 'seats',
      `${watchers}${seats} / ${max_players}`,
    );
    const row = make('li', '', title, taken, button('Watch', true), button('Join', false));
    row.dataset.room = code;
    return row;
  }
}
