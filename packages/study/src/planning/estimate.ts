import { type ModelRequest, type PluginRegistry, splitModelId } from "@delibera/core";
import { sum } from "@delibera/stats";
import { costAt, type Prices, SEARCH_ALLOWANCE } from "../calls/prices.js";
import { CHARACTERS_PER_TOKEN, outputCap, promptText } from "../calls/tokens.js";
import { CacheReads } from "./cache-reads.js";
import type { Use } from "./dry-run.js";
import { NONE, type Pilot, type Range, type UsageEstimate } from "./pilot.js";
import { unknownsIn } from "./stand-in-tools.js";

/** The calls of one model at one end of the range. */
export interface Totals {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** Undefined when the price is unknown. */
  dollars: number | undefined;
  seconds: number;
}

type Tokens = Pick<Totals, "inputTokens" | "outputTokens">;

/** Enough for a follow-up's request with its schema, and for its reply. */
const FOLLOW_UP_TOKENS = 250;
const ENDS = ["low", "high"] as const;
const ASSUMED_SECONDS: Range = { low: 2, high: 20 };
const CERTAIN: Range = { low: 1, high: 1 };
const POSSIBLE: Range = { low: 0, high: 1 };

/** With no pilot, thinking may take the whole output cap unless it is turned off. */
function assumedUsage(request: ModelRequest, standIn: string, isSimulated = false): UsageEstimate {
  const usual = standIn.length / CHARACTERS_PER_TOKEN;
  // A call of a tool, or the word that none is needed, may be all of a reply.
  const least = request.tools && !request.proseFields ? 0 : usual / 2;
  const cap = outputCap(request);
  const { search, think } = request.settings;
  return {
    inputRate: { low: 0.6 / CHARACTERS_PER_TOKEN, high: 1.5 / CHARACTERS_PER_TOKEN },
    extraInput: search ? { low: 0, high: SEARCH_ALLOWANCE.tokens } : NONE,
    output: { low: Math.min(cap, least), high: think === false ? Math.min(cap, 3 * usual) : cap },
    searches: search ? { low: 1, high: SEARCH_ALLOWANCE.searches } : NONE,
    seconds: isSimulated ? NONE : ASSUMED_SECONDS,
  };
}

/** The most that the follow-up of an unclear reply adds: the chat is sent again, and thinking may fill the cap again. */
function followUpOf(request: ModelRequest, { inputTokens, outputTokens }: Tokens): Tokens {
  return {
    inputTokens: inputTokens + outputTokens + FOLLOW_UP_TOKENS,
    outputTokens: request.settings.think === false ? FOLLOW_UP_TOKENS : outputTokens,
  };
}

/** Adds up what the calls still to be made will take, by model. */
export class Estimate {
  readonly models = new Map<string, { low: Totals; high: Totals; isMeasured: boolean }>();
  /** Calls that the same deliberations would make with nothing shared or stored. */
  readonly unshared: Range = { low: 0, high: 0 };
  /** The longest chain of batched calls that wait on each other. */
  readonly #waves: Range = { low: 0, high: 0 };
  #scoringWaves = 0;
  readonly #cacheReads = new CacheReads();
  /** What batches take off the price, as far as it is known. */
  readonly discount: Range = { low: 0, high: 0 };

  constructor(
    private readonly registry: PluginRegistry,
    private readonly prices: Prices,
    private readonly pilot?: Pilot,
  ) {}

  get waves(): Range {
    return { low: this.#waves.low + this.#scoringWaves, high: this.#waves.high + this.#scoringWaves };
  }

  /** `uses` are all of one key, and stand for those of so many replicates of so many items. */
  add(uses: Use[], replicates: number, items: number): void {
    const times = replicates * items;
    const [{ call, standIn, wave, earliestWave = 0, toolSteps }] = uses;
    const { request } = call;
    const toolUse = this.pilot?.toolUseOf(request);
    const ofSteps = toolSteps ? (toolUse?.chanceOf(toolSteps) ?? POSSIBLE) : CERTAIN;
    const chances = uses.map((use): Range => {
      const { low, high } = use.depends ? (this.pilot?.chanceOf(use) ?? POSSIBLE) : CERTAIN;
      return { low: low * ofSteps.low, high: high * ofSteps.high };
    });
    // Whatever its steps with tools, a turn has at most one follow-up.
    const mayFollowUp = standIn !== undefined && !toolSteps && "answer" in Object(request.proseFields?.properties);
    const steps: Range = { low: 1, high: mayFollowUp ? 2 : 1 };
    for (const end of ENDS) for (const chance of chances) this.unshared[end] += times * chance[end] * steps[end];
    if (standIn === undefined) return;

    const { isSimulated, promptCache } = this.registry.traitsOf(request.model);
    const cache = promptCache?.(splitModelId(request.model).name);
    const shares =
      cache && (!wave || cache.inBatches) ? this.#cacheReads.sharesOf(request, cache, replicates) : undefined;
    const measured = this.pilot?.usageOf(request);
    const { inputRate, extraInput, output, searches, seconds } =
      measured ?? assumedUsage(request, standIn, isSimulated);
    const price = this.prices.of(request.model);
    const { outputs, earlierTurns, outputCharacters, listCharacters } = unknownsIn(request);
    const known = promptText(request).length - outputCharacters - listCharacters;
    const expected = (end: keyof Range): number | undefined =>
      toolUse &&
      (outputs > 0 ? toolUse.charactersAfter(toolSteps)[end] : 0) + earlierTurns * toolUse.charactersAfter()[end];
    const characters: Range = {
      low: known + (expected("low") ?? 0),
      high: known + listCharacters + (expected("high") ?? outputCharacters),
    };
    const nothing = (): Totals => ({ calls: 0, inputTokens: 0, outputTokens: 0, dollars: 0, seconds: 0 });
    const model = this.models.get(request.model) ?? { low: nothing(), high: nothing(), isMeasured: true };
    this.models.set(request.model, model);
    model.isMeasured &&= measured !== undefined;
    for (const end of ENDS) {
      const calls = times * Math.max(...chances.map((chance) => chance[end]));
      const inputTokens = characters[end] * inputRate[end] + extraInput[end];
      // No vendor promises a read, so the high end counts none.
      const cached = end === "low" &&
        shares && { cachedTokens: shares.read * inputTokens, cacheWriteTokens: shares.written * inputTokens };
      const first = { inputTokens, outputTokens: output[end], searches: searches[end], ...cached };
      // A pilot's usage has the follow-ups in it.
      const usages = steps[end] > 1 && !measured ? [first, followUpOf(request, first)] : [first];
      const costOf = (isBatched: boolean): number | undefined => {
        const costs = usages.map((usage) => price && costAt(price, usage, isBatched));
        return costs.every((one) => one !== undefined) ? sum(costs) : undefined;
      };
      const cost = costOf(wave !== undefined);
      if (wave && uses[0].isJudge) this.#scoringWaves = 1;
      else if (wave && (end === "high" || uses.some(({ depends }) => !depends)))
        this.#waves[end] = Math.max(this.#waves[end], end === "high" ? wave : earliestWave);
      if (wave && cost) this.discount[end] += calls * ((costOf(false) as number) - cost);
      const totals = model[end];
      totals.calls += calls * steps[end];
      for (const usage of usages) {
        totals.inputTokens += calls * usage.inputTokens;
        totals.outputTokens += calls * usage.outputTokens;
        if (!wave) totals.seconds += calls * seconds[end];
      }
      totals.dollars = cost === undefined || totals.dollars === undefined ? undefined : totals.dollars + calls * cost;
    }
  }
}
