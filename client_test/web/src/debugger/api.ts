// The admin routes that the debugger uses, and their JSON. docs/games/debugger.md lists both.
import type { Point } from '../render/index.js';

export interface Room {
  code: string;
  /** Another for each room that has had the code. */
  uid: string;
  world: string;
  restarts: number;
  paused: boolean;
  players: number;
  tick_ms: number;
  recording?: { first_tick: number; last_tick: number } | null;
}

export interface GraphState {
  name: string;
  parent: string | null;
  weight: number;
  final: boolean;
  ignores_players: boolean;
}

export interface GraphRule {
  /** Null for a rule of `any`. */
  from: string | null;
  /** Null for a rule that acts and stays. */
  to: string | null;
  when: string;
  /** Its `every`, `chance` and `once`, in words. */
  schedule: string;
  do: string;
  event: string;
}

export interface Graph {
  initial: string;
  states: GraphState[];
  rules: GraphRule[];
}

export interface Test {
  text: string;
  holds: boolean;
}

/** A transition, or a firing of a rule that acts and stays, for which `from` equals `to`. */
export interface Firing {
  tick: number;
  /** When it had entered `from`. If that is later than the firing before, some are missing. */
  since: number;
  /** It had a target, was hurt or dead, or left a state that ignores players. */
  in_fight: boolean;
  from: string;
  to: string;
  /** An index into the graph's rules, or null from before a reload. */
  rule: number | null;
  event: string;
  why: string;
}

export interface Radius {
  name: string;
  fact: string;
  radius: number;
  centre: 'self' | 'home';
}

export interface Status {
  name: string;
  stacks: number;
  /** Null while it has no end. */
  seconds_left: number | null;
  shield: number;
  /** The giver's id. */
  source: number | null;
}

/**
 * A Lua value. A sequence is an array, and any other table an object. An entity is a string such as "wolf#7", or "#7"
 * once it is gone. "..." stands for a table that is met again or nested too deep.
 */
export type Stored = null | boolean | number | string | Stored[] | { [key: string]: Stored };

/** A print or an error. */
export interface LogEntry {
  number: number;
  tick: number;
  is_error: boolean;
  /** Such as `game.lua:12`, or empty. */
  place: string;
  text: string;
  traceback: string;
  /** How often the same error has come. `tick` and `number` are those of the latest. */
  count: number;
}

export interface Script {
  tick: number;
  storage: Stored;
  entities: { id: number; kind: string; name: string | null; storage: Stored }[];
  timers: { name: string; seconds_left: number; data: Stored }[];
  errors: number;
  log: LogEntry[];
}

export interface Combatant {
  id: number;
  kind: string | null;
  /** A player's. */
  name: string | null;
}

export interface Death {
  tick: number;
  victim: Combatant;
  is_player: boolean;
  killer: Combatant | null;
  /** Of a killer that is a pet. */
  owner: Combatant | null;
  weapon: string | null;
  /** The health that the last blow took, or null if an effect killed outright. */
  damage: number | null;
}

export interface Deaths {
  deaths: Death[];
  /** Deaths up to this tick may be forgotten. */
  known_after: number;
  until: number;
  more: boolean;
}

export interface Past {
  tick: number;
  /** The tick of its birth, if the room knows it. In a recording it may lie ahead. */
  born: number | null;
  death: Death | null;
  /** Up to 32 transitions, and among them up to 32 firings of rules that act and stay. */
  transitions: Firing[];
  fights: Firing[];
}

/** For an id that is no monster's now. */
export interface Absence extends Past {
  /**
   * `killed`, `removed`: it has gone, after a death or without one. `forgotten`, `unread`: it has gone, and the room
   * does not remember how, or has not read the recording that far. `unborn`: nothing has had the id yet. `other`: the
   * id is a player's or a thing's.
   */
  fate: 'killed' | 'removed' | 'forgotten' | 'unread' | 'unborn' | 'other';
}

export interface Senses {
  range: number;
  /** The full angle. */
  cone: number;
  all_round: number;
  needs_sight: boolean;
  /** Why it takes no new target now. */
  blind: 'dead' | 'state' | 'dazed' | 'target' | null;
  /** It notices only foes in this zone. */
  zone: (Point & { width: number; height: number })[] | null;
  /** It notices only foes in reach of this weapon. */
  weapon: string | null;
  shuns: { id: number; seconds_left: number } | null;
}

/** By kind and state, the states from its outermost parent down to it. */
export type Lineages = Record<string, Record<string, string[]>>;

export interface Monster extends Past {
  id: number;
  kind: string;
  behaviour: string;
  health: number;
  max_health: number;
  team: string;
  /** Whose pet it is. */
  owner: number | null;
  statuses: Status[];
  /** The unnamed timer's name is empty, and one that has run out has 0 left. */
  timers: { name: string; seconds_left: number }[];
  state: string;
  lineage: string[];
  /** The tick of its last transition. */
  since: number;
  state_seconds: number;
  asleep: boolean;
  /** That of its points. Empty in a world with one `[map]`. */
  map: string;
  position: Point;
  facing: number;
  home: Point;
  target: number | null;
  goal: Point | null;
  /** The points left, next first. Empty when it walks straight. */
  path: Point[];
  threat: { id: number; name: string; threat: number }[];
  senses: Senses;
  radii: Radius[];
  /** Those that act and stay come last. A rule's schedule is its last test. */
  rules: { rule: number; holds: boolean; tests: Test[] }[];
  graph: Graph;
  storage: Stored;
}

export interface Worlds {
  error: string | null;
  /** `version` counts from 1, and rises with each reload that changes the world. */
  worlds: { name: string; version: number; remarks: string[] }[];
}

export interface Reloaded {
  worlds: { name: string; change: 'none' | 'updated' | 'restarted' }[];
}

export type Control = 'pause' | 'resume' | 'step';

/** The server answered, and said no. Any other error means that it did not answer. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly answer: object,
  ) {
    super(message);
  }
}

export function refusedWith(error: unknown, status: number): boolean {
  return error instanceof Refusal && error.status === status;
}

const TIMEOUT_MS = 5000;
// A reload reads every world, and a seek may replay a whole recording.
const LONG_TIMEOUT_MS = 120_000;

export class AdminApi {
  token = '';

  async rooms(): Promise<Room[]> {
    return (await this.call<{ rooms: Room[] }>('GET', 'rooms')).rooms;
  }

  worlds(): Promise<Worlds> {
    return this.call('GET', 'worlds');
  }

  async monster(room: string, id: number): Promise<Monster | Absence> {
    try {
      return await this.call('GET', `rooms/${encodeURIComponent(room)}/monsters/${id}`);
    } catch (error) {
      if (error instanceof Refusal && 'fate' in error.answer) return error.answer as Absence;
      throw error;
    }
  }

  deaths(room: string, after: number): Promise<Deaths> {
    return this.call('GET', `rooms/${encodeURIComponent(room)}/deaths?after=${after}`, LONG_TIMEOUT_MS);
  }

  async lineages(room: string): Promise<Lineages> {
    return (await this.call<{ kinds: Lineages }>('GET', `rooms/${encodeURIComponent(room)}/states`)).kinds;
  }

  restart(room: string): Promise<Room> {
    return this.call('POST', `rooms/${encodeURIComponent(room)}/restart`, LONG_TIMEOUT_MS);
  }

  script(room: string): Promise<Script> {
    return this.call('GET', `rooms/${encodeURIComponent(room)}/script`);
  }

  control(room: string, what: Control): Promise<Room> {
    return this.call('POST', `rooms/${encodeURIComponent(room)}/${what}`);
  }

  seek(room: string, tick: number): Promise<Room> {
    return this.call('POST', `rooms/${encodeURIComponent(room)}/seek`, LONG_TIMEOUT_MS, { tick });
  }

  reload(): Promise<Reloaded> {
    return this.call('POST', 'reload', LONG_TIMEOUT_MS);
  }

  /** A browser cannot set a WebSocket's headers, so the token travels as a subprotocol. */
  watchSocket(): { url: string; protocols: string[] } {
    const url = new URL('admin/watch', location.href);
    url.protocol = url.protocol === 'https:' ? 'wss:' : 'ws:';
    const hex = this.tokenBytes.map((byte) => byte.toString(16).padStart(2, '0')).join('');
    return { url: url.href, protocols: ['lair', `bearer.${hex}`] };
  }

  private get tokenBytes(): number[] {
    return [...new TextEncoder().encode(this.token)];
  }

  private async call<T>(method: string, path: string, timeoutMs = TIMEOUT_MS, body?: object): Promise<T> {
    // A header holds bytes, so a token outside ASCII goes as its UTF-8.
    const headers = new Headers({ Authorization: `Bearer ${String.fromCharCode(...this.tokenBytes)}` });
    if (body) headers.set('Content-Type', 'application/json');
    const response = await fetch(`admin/${path}`, {
      method,
      headers,
      body: body ? JSON.stringify(body) : null,
      cache: 'no-store',
      signal: AbortSignal.timeout(timeoutMs),
    });
    if (response.ok) return (await response.json()) as T;
    // A proxy's error page is not JSON.
    const answer = (await response.json().catch(() => ({}))) as { error?: string };
    throw new Refusal(response.status, answer.error ?? `The server answered ${response.status}.`, answer);
  }
}
