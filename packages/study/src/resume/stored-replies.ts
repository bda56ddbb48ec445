import {
  type ConditionSpec,
  callKey,
  type ModelRequest,
  type PluginRegistry,
  type Reply,
  type StoredCall,
  type ToolDefinition,
  type ToolResult,
  voicesOf,
} from "@delibera/core";
import type { Experiment } from "@delibera/scenario";
import { type Coordinate, groupBy } from "@delibera/stats";
import type { StudyStore } from "../store/study-store.js";

/** The replies that need not be paid for again: the study's own, and those of the studies given by `--reuse`. */
export class StoredReplies {
  /** By model id, the contexts that stored calls asked for. */
  readonly #storedContexts = new Map<string, Set<number | undefined>>();
  /** By model id, the nodes of all conditions that prompt it. */
  readonly #voices: Map<string, ReturnType<typeof voicesOf>>;

  constructor(
    private readonly own: StudyStore | undefined,
    readonly others: readonly StudyStore[],
    { conditions }: Experiment,
    private readonly registry: Pick<PluginRegistry, "traitsOf">,
  ) {
    const specs = new Map<string, ConditionSpec>([
      ...(own?.specs() ?? []),
      ...conditions.map(({ name, spec }) => [name, spec] as const),
    ]);
    const voices = [...specs.values()].flatMap(voicesOf);
    this.#voices = groupBy(voices, ({ model }) => model);
    if (voices.every(({ settings }) => settings.context === undefined)) return;
    const asked = [...(own ? [own] : []), ...others].flatMap(({ calls }) => calls.models());
    for (const [model, forms] of groupBy(asked, (form) => form.model))
      this.#storedContexts.set(model, new Set(forms.map(({ settings }) => settings.context)));
  }

  reply(key: string): Reply | undefined {
    return this.own?.calls.reply(key) ?? this.fromOthers(key)?.reply;
  }

  fromOthers(key: string): StoredCall | undefined {
    for (const { calls } of this.others) {
      const call = calls.call(key);
      if (call) return call;
    }
    return undefined;
  }

  toolResult(key: string): ToolResult | undefined {
    return this.own?.tools.result(key) ?? this.others.map(({ tools }) => tools.result(key)).find(Boolean);
  }

  toolList(source: string): ToolDefinition[] | undefined {
    return this.own?.tools.list(source) ?? this.others.map(({ tools }) => tools.list(source)).find(Boolean);
  }

  /** The keys that the request had before its `context` was raised. */
  earlierKeys(request: ModelRequest, place: readonly Coordinate[]): string[] {
    const { model, settings } = request;
    const sizeOf = (context?: number): number => context ?? this.registry.traitsOf(model).defaultContext ?? 0;
    // Arms that differ in their context alone must not answer for each other.
    const isInUse = (context?: number): boolean =>
      this.#voices.get(model)?.some((voice) => voice.settings.context === context && place.includes(voice.node)) ??
      false;
    return [...(this.#storedContexts.get(model) ?? [])]
      .filter(
        (context) => context !== settings.context && sizeOf(context) <= sizeOf(settings.context) && !isInUse(context),
      )
      .map((context) => callKey({ ...request, settings: { ...settings, context } }, place));
  }

  /** A reply that was not cut short in a smaller context answers the same request in a larger one. */
  readonly keyOf: typeof callKey = (request, place) =>
    this.earlierKeys(request, place).find((key) => (this.reply(key)?.ending ?? "truncated") !== "truncated") ??
    callKey(request, place);
}
