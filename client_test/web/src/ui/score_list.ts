import type { Score, View } from 'lair-client';
import { make } from './dom.js';

/** The best scores. One's own takes the last row if it is not among them. */
export class ScoreList {
  private shown: readonly Score[] | undefined;

  constructor(
    private readonly list: HTMLElement,
    private readonly rows: number,
  ) {}

  update(view: View): void {
    const { scores } = view.room;
    if (scores === this.shown) return;
    this.shown = scores;
    const ranked = scores.map((score, index) => ({
      ...score,
      rank: index + 1,
      own: score.playerId === view.welcome.playerId,
    }));
    const best = ranked.slice(0, this.rows);
    const own = ranked.slice(this.rows).find((row) => row.own);
    if (own) best[this.rows - 1] = own;
    this.list.replaceChildren(
      ...best.map(({ rank, name, score, own }) =>
        make(
          'li',
          own ? 'own' : '',
          make('span', 'rank', String(rank)),
          make('span', 'player', name),
          make('span', 'score', String(score)),
        ),
      ),
    );
  }
}
