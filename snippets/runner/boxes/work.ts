/** What a reader has written in one box, kept in the browser as they type.
 *
 * An exercise or the homework is in localStorage, so it outlasts the tab and is shared with other
 * tabs. A change to a lesson's example is in sessionStorage, and goes when the tab closes.
 * Format 1 is `{format: 1, text, before}`, where `before` is the text that Undo brings back.
 * docs/assets/run.js knows the prefix too.
 */

const PREFIX = "perplexity-guide:work:";
const FORMAT = 1;

const all = new Map<string, Work>();

export class Work {
  text: string;
  /** False if the browser forbids storage, or has no room, or holds a later format. */
  isSaved = true;
  private before: string | undefined;
  private isLaterFormat = false;
  private listeners: (() => void)[] = [];

  constructor(
    private key: string,
    readonly original: string,
    readonly lasting: boolean,
  ) {
    this.text = original;
    this.read();
    addEventListener("storage", (event) => event.key === key && this.read());
    addEventListener("pageshow", (event) => event.persisted && this.read());
  }

  get canUndo(): boolean {
    return this.before !== undefined;
  }

  set(text: string): void {
    if (text !== this.text) this.write(text, this.before);
  }

  /** Set a text that the reader did not type, in a way that can be undone. */
  replace(text: string): void {
    if (text !== this.text) this.write(text, this.text);
  }

  /** Bring back the replaced text. What was typed since takes its place, so nothing is lost. */
  undo(): void {
    if (this.before === undefined) return;
    this.write(this.before, this.text === this.original ? undefined : this.text);
  }

  subscribe(listener: () => void): void {
    this.listeners.push(listener);
  }

  private get storage(): Storage {
    return this.lasting ? localStorage : sessionStorage;
  }

  private read(): void {
    if (!this.isSaved) return; // the text here is newer than any that is stored
    try {
      const stored = JSON.parse(this.storage.getItem(this.key) ?? "null");
      this.isLaterFormat = stored?.format > FORMAT;
      this.isSaved = !this.isLaterFormat;
      this.text = typeof stored?.text === "string" ? stored.text : this.original;
      this.before = typeof stored?.before === "string" ? stored.before : undefined;
    } catch (error) {
      this.isSaved = error instanceof SyntaxError; // a damaged entry may be written over
    }
    this.tell();
  }

  private write(text: string, before: string | undefined): void {
    [this.text, this.before] = [text, before];
    try {
      if (this.isLaterFormat) return;
      if (text === this.original && before === undefined) this.storage.removeItem(this.key);
      else this.storage.setItem(this.key, JSON.stringify({ format: FORMAT, text, before }));
      this.isSaved = true;
    } catch {
      this.isSaved = false;
    } finally {
      this.tell();
    }
  }

  private tell(): void {
    for (const listener of this.listeners) listener();
  }
}

export function workFor(id: string, original: string, lasting = true): Work {
  const work = all.get(id) ?? new Work(PREFIX + id, original, lasting);
  all.set(id, work);
  return work;
}

addEventListener("beforeunload", (event) => {
  const atRisk = (work: Work) => work.lasting && !work.isSaved && work.text !== work.original;
  if ([...all.values()].some(atRisk)) event.preventDefault(); // the browser asks before leaving
});
