import { type Reply, StoppedError, type StudyEvents } from "@delibera/core";
import type { StudyStore } from "../store/study-store.js";

type Answerer = Pick<Reply, "model" | "digest">;

const describe = ({ model, digest }: Answerer): string => (digest ? `${model} (digest ${digest.slice(0, 19)})` : model);

/** Records who answers for each model id, so that an updated or swapped model cannot slip into a study. */
export class ModelWatch {
  readonly #answerers: Map<string, Answerer[]>;

  constructor(
    private readonly store: StudyStore,
    private readonly events: StudyEvents,
    private readonly acceptsChange = false,
  ) {
    this.#answerers = new Map(Object.entries(store.getMeta<Record<string, Answerer[]>>("answerers") ?? {}));
  }

  /** Throws for a reply from another model than the one that has answered so far. */
  check(asked: string, { model, digest, fallback, ending, usage }: Reply): void {
    // A content filter turned the request away, so no model has named itself.
    if (ending === "refused" && !usage) return;
    const id = fallback?.model ?? asked;
    const known = this.#answerers.get(id) ?? [];
    const same = known.find((other) => other.model === model && (!digest || !other.digest || other.digest === digest));
    if (same && (same.digest || !digest)) return;
    if (!same && known.length > 0) {
      const change = `${id} was answered by ${describe(known[known.length - 1])}, and now by ${describe({ model, digest })}.`;
      if (!this.acceptsChange) {
        throw new StoppedError(
          `${change} That reply is not stored.\nRestore the model, give another --out, or mix the two with --accept-model-change.`,
        );
      }
      this.events.emit("notice", change);
    }
    this.#answerers.set(id, [...known.filter((other) => other !== same), { model, digest }]);
    this.store.setMeta("answerers", Object.fromEntries(this.#answerers));
  }
}
