import type { TextTable } from "./text-table.js";

interface Write {
  action(): void;
  resolve(): void;
  reject(reason: unknown): void;
}

/** Makes the writes of one turn of the event loop in one transaction, since a commit costs more than a row does. */
export class GroupCommit {
  readonly #writes: Write[] = [];

  constructor(private readonly texts: Pick<TextTable, "transaction">) {}

  /** Resolves once the write is committed. `action` may be run a second time, after a rollback. */
  write(action: () => void): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.#writes.push({ action, resolve, reject }) === 1)
        setImmediate(() => this.#commit(this.#writes.splice(0)));
    });
  }

  #commit(writes: Write[]): void {
    try {
      this.texts.transaction(() => {
        for (const { action } of writes) action();
      });
      for (const { resolve } of writes) resolve();
    } catch (error) {
      // A write that cannot be made must not take the others with it.
      if (writes.length > 1) for (const write of writes) this.#commit([write]);
      else writes[0].reject(error);
    }
  }
}
