// The panels about the selected monster.
import { make, part, write } from '../ui/dom.js';
import type { Monster } from './api.js';
import { GraphView } from './graph_view.js';
import { showHistory } from './history_view.js';
import { conditionView, rounded, stateName } from './phrases.js';
import { radiiOf } from './radii.js';
import { redraw } from './redraw.js';
import type { Subject } from './subject.js';

const MOST_THREATS = 8;

export class Inspector {
  private readonly graph = new GraphView();

  constructor() {
    for (const list of [part('rules'), part('transitions')]) {
      list.addEventListener('pointerover', ({ target }) => {
        const rule = (target as Element).closest<HTMLElement>('[data-rule]')?.dataset.rule;
        this.graph.point(rule === undefined ? undefined : Number(rule));
      });
      list.addEventListener('pointerleave', () => this.graph.point(undefined));
    }
  }

  /** `nameOf` names an entity by its id. */
  show(subject: Subject | undefined, tickRate: number, nameOf: (id: number) => string): void {
    const monster = subject?.facts;
    document.body.classList.toggle('inspecting', monster !== undefined);
    document.body.classList.toggle('gone', subject?.gone ?? false);
    if (!subject || !monster) return;

    write(part('monster-name'), `${monster.kind} #${monster.id}`);
    write(part('behaviour'), monster.behaviour === monster.kind ? '' : monster.behaviour);
    write(part('health'), `${monster.health} / ${monster.max_health}`);
    part('health-bar').style.setProperty(
      '--share',
      `${(100 * monster.health) / Math.max(1, monster.max_health)}%`,
    );
    redraw(part('lineage'), monster.lineage, () => monster.lineage.map(stateName));
    write(part('state-time'), `for ${monster.state_seconds.toFixed(1)} s`);
    write(part('gone'), `It is gone. This is how it stood at tick ${monster.tick}.`);

    this.graph.show(monster, subject.history.at(-1));
    showRules(monster);
    showHistory(monster, subject.history, tickRate);
    showTarget(monster, nameOf);
    showSenses(monster);
  }
}

function showRules({ rules, graph, state }: Monster): void {
  redraw(part('rules'), [rules, graph.rules, state], () => {
    const rows = rules.flatMap(({ rule: index, holds, tests }, place) => {
      const rule = graph.rules[index];
      if (!rule) return [];
      const origin = rule.from === state ? '' : rule.from === null ? 'any state' : `from ${rule.from}`;
      const row = make(
        'li',
        holds ? 'holds' : '',
        make('span', 'place', String(place + 1)),
        make('span', 'move', '→', stateName(rule.to)),
        make('span', 'condition', ...conditionView(rule.when, tests)),
        make('span', 'origin', rule.event && make('span', 'event', rule.event), origin),
      );
      row.dataset.rule = String(index);
      return [row];
    });
    return rows.length > 0 ? rows : [make('li', 'empty', 'No rule leads out of this state.')];
  });
}

function fact(label: Node | string, value: string): HTMLElement {
  return make('li', '', make('span', '', label), make('b', '', value));
}

function showTarget({ target, threat }: Monster, nameOf: (id: number) => string): void {
  write(part('target'), target === null ? 'nobody' : nameOf(target));
  part('target').classList.toggle('muted', target === null);
  part('threat-table').hidden = threat.length === 0;
  redraw(part('threat'), [threat, target], () => {
    const highest = Math.max(1, threat[0]?.threat ?? 0);
    const rows = threat.slice(0, MOST_THREATS).map((entry) => {
      const row = fact(entry.name || `#${entry.id}`, rounded(entry.threat));
      row.classList.toggle('targeted', entry.id === target);
      row.style.setProperty('--share', `${(100 * entry.threat) / highest}%`);
      return row;
    });
    return threat.length > MOST_THREATS
      ? [...rows, make('li', 'muted', `and ${threat.length - MOST_THREATS} more`)]
      : rows;
  });
}

function showSenses(monster: Monster): void {
  const { range, cone, all_round: allRound, needs_sight: needsSight } = monster.senses;
  const reach = cone < 360 ? `in a cone of ${rounded(cone)}°` : 'all round';
  const behind = cone < 360 && allRound > 0 ? `, and ${rounded(allRound)} all round` : '';
  write(
    part('senses'),
    `Notices within ${rounded(range)} ${reach}${behind}${needsSight ? '' : ', through walls'}.`,
  );
  const radii = radiiOf(monster);
  redraw(part('radii'), radii, () =>
    radii.map(({ label, radius, centre, colour }) => {
      const row = fact(label, rounded(radius));
      row.className = centre;
      row.title = `${label}: from ${centre === 'home' ? 'its home' : 'the monster'}`;
      row.style.setProperty('--state', colour);
      return row;
    }),
  );
}
