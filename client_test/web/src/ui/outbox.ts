// Works out which of one's own lines of chat the server refused. A refusal names no line, and may overtake the echo
// of an earlier one, so the refused lines are those that are left once every line has had an answer.

/** A line with no answer after this long will get none, as when a busy room dropped its echo. */
const ANSWER_MS = 10_000;

/** Without control characters, which an echo has spelt out. */
const gist = (text: string): string => text.replace(/\\x[0-9a-f]{2}|[\p{C}\p{Zl}\p{Zp}]/gu, '');

export class Outbox {
  private lines: { text: string; sentAt: number }[] = [];
  private refusals = 0;

  sent(text: string, now: number): void {
    if (this.lines.every(({ sentAt }) => now - sentAt > ANSWER_MS)) this.empty();
    this.lines.push({ text, sentAt: now });
  }

  /** Takes a line that may be one's own. Like `refused`, it returns the lines that are now known to be refused. */
  echoed(text: string): string[] {
    const index = this.lines.findIndex((line) => gist(line.text) === gist(text));
    if (index >= 0) this.lines.splice(index, 1);
    return this.settle();
  }

  refused(): string[] {
    this.refusals++;
    return this.settle();
  }

  /** Returns the lines that have not come back. */
  empty(): string[] {
    this.refusals = 0;
    return this.lines.splice(0).map(({ text }) => text);
  }

  private settle(): string[] {
    return this.refusals >= this.lines.length ? this.empty() : [];
  }
}
