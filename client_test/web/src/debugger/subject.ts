import { type AdminApi, type Monster, type Transition, refusedWith } from './api.js';

const MOST_TRANSITIONS = 100;

/** All that is known of the selected monster, which outlasts the monster and the server's short memory. */
export class Subject {
  facts: Monster | undefined;
  /** Oldest first. */
  history: Transition[] = [];
  gone = false;

  constructor(
    private readonly room: string,
    readonly id: number,
  ) {}

  /** One that is gone is asked for only while `inView`, as it is again when a recording is wound back. */
  async refresh(api: AdminApi, inView: boolean): Promise<void> {
    if (this.gone && !inView) return;
    try {
      this.learn(await api.monster(this.room, this.id));
    } catch (error) {
      // Other failures are the connection's, which has a notice of its own.
      if (refusedWith(error, 404)) this.gone = true;
    }
  }

  private learn(facts: Monster): void {
    // A monster makes at most one transition in a tick, so the tick tells which are known already.
    const from = facts.transitions[0]?.tick ?? facts.tick + 1;
    let kept = facts.kind === this.facts?.kind ? this.history.filter(({ tick }) => tick < from) : [];
    if (JSON.stringify(facts.graph.rules) !== JSON.stringify(this.facts?.graph.rules)) {
      kept = kept.map((transition) => ({ ...transition, rule: null }));
    }
    this.history = [...kept, ...facts.transitions].slice(-MOST_TRANSITIONS);
    this.facts = facts;
    this.gone = false;
  }
}
