import {
  addToCount,
  type ChatMessage,
  type Condition,
  everyTurn,
  type Item,
  type Origin,
  PRIVATE,
  type Row,
  type Run,
  rivalOf,
  SCENARIO,
  type StudyData,
  TOOLS,
  type Turn,
} from "@delibera/core";
import { groupBy, remembered } from "@delibera/stats";
import { Detector, flatten } from "./detector.js";
import {
  alsoBreaking,
  inspectPrompt,
  type Leaked,
  originalIn,
  type Promises,
  promisesOf,
  type RunFacts,
  type Sighting,
  trueNames,
} from "./inspect-run.js";
import { PrivateInformation } from "./private-information.js";
import { cutSentPrompt, type Delivery } from "./sent-prompt.js";

/** A fair shuffle of two messages gives one order this many times running about once in 500 million. */
const PROMPTS_TO_JUDGE_ORDER = 30;

export type Leak = Row & { condition: string; channel: string; leaked: Leaked; count: number };
type Route = { channel: string; recipient: string; sender: string; leaked: Leaked };
type Exposure = Row & Record<"messages" | "namedInLabel" | "namedInText", number>;

function entry<Value>(entries: Map<string, Value>, key: Row, make: () => Value): Value {
  return remembered(entries, Object.values(key).join("\0"), make);
}

/** Reads every prompt of a study, and counts what each recipient was shown. */
export class Audit {
  readonly exposures: Exposure[] = [];
  readonly leaks = new Map<string, Leak>();
  /** The prompts of conditions that promise something. */
  guardedPrompts = 0;
  /** What makes those promises. */
  readonly guards = new Set<string>();
  /** By condition and recipient, and then by the kind of sighting. */
  readonly #exposuresOf = new Map<string, Map<string, Exposure>>();
  readonly #orders = new Map<string, { leak: Leak; seen: Set<string> }>();
  readonly #detectors = new Map<string, Detector>();
  readonly #items: Map<string, Item>;
  /** By condition, the names of every model that took part. */
  readonly #identities = new Map<string, string[]>();

  constructor(private readonly data: StudyData) {
    this.#items = new Map(data.items.map((item) => [item.id, item]));
    for (const condition of data.conditions) {
      const promisesOn = promisesOf(condition);
      for (const run of data.runs({ condition: condition.name })) this.#readRun(run, condition, promisesOn);
    }
    for (const condition of data.conditions) this.#readJudges(condition);
    for (const [key, { leak, seen }] of this.#orders)
      if (seen.size === 1 && leak.count >= PROMPTS_TO_JUDGE_ORDER) this.leaks.set(key, leak);
  }

  #wordsOf(id: string): string {
    const item = this.#items.get(id);
    return item ? flatten([item.text, ...Object.values(item.fields)].flat().join(" ")) : "";
  }

  #readRun(run: Run, condition: Condition, promisesOn: Promises): void {
    if (run.turns.length === 0) return;
    const names = trueNames(run, condition);
    const identities = [...new Set([...names.values()].flat())];
    this.#identities.set(condition.name, [
      ...new Set([...(this.#identities.get(condition.name) ?? []), ...identities]),
    ]);
    const detector = remembered(this.#detectors, identities.join(), () => new Detector(identities));
    const item = this.#wordsOf(run.item);
    const facts = { promisesOn, names, detector, item, inspected: new Map(), searched: new Map() };
    const deliveries = new Map<Origin, Delivery>();
    const turns = everyTurn(run).filter(({ scorer }) => !scorer);
    const secrets = new PrivateInformation(run);
    const guards = [
      ...(Object.keys(condition.hides).length > 0 ? ["anonymizers"] : []),
      ...(run.interventions ? ["interventions"] : []),
      ...(secrets.isEmpty ? [] : ["private information"]),
    ];
    for (const guard of guards) this.guards.add(guard);
    if (guards.length > 0) this.guardedPrompts += turns.length;
    for (const turn of turns) {
      this.#readToolResults(turn, run, facts);
      if (secrets.isEmpty && !turn.spans.some(({ from }) => from)) continue;
      // A re-ask repeats the first prompt, and adds only the model's own reply and what was wrong with it.
      const sent = cutSentPrompt(this.#sentAs(turn.calls[0]), turn.spans, deliveries);
      for (const { holder, text } of secrets.leakedTo(turn.agent, sent))
        this.#noteLeak(run, { channel: PRIVATE, recipient: turn.agent, sender: holder, leaked: "private" }, text);
      const sightings = inspectPrompt(sent, turn, facts).map((sighting) => {
        const original = originalIn(sighting.delivery, turn.agent, run);
        return original === undefined ? sighting : alsoBreaking(sighting, "original", original);
      });
      this.#note(sightings, turn.agent, run, promisesOn);
      // A probe repeats its turn's order, so it is no further evidence that the order is fixed.
      if (!turn.probe) this.#noteOrder(sightings, turn.agent, run, promisesOn);
    }
  }

  /** The later prompts of a turn with tools add only their outputs. */
  #readToolResults(turn: Turn, run: Run, facts: RunFacts): void {
    for (const { key, spans = [] } of turn.steps) {
      const outputs = spans.filter(({ from }) => from?.channel === TOOLS);
      if (outputs.length === 0) continue;
      const sent = cutSentPrompt(this.#sentAs(key), outputs);
      this.#note(inspectPrompt({ ...sent, wording: "" }, turn, facts), turn.agent, run, facts.promisesOn);
    }
  }

  #sentAs(key: string): ChatMessage[] {
    const request = this.data.request?.(key);
    if (!request) throw new Error(`The study lacks the call ${key}, so its prompts cannot be audited.`);
    return request.messages;
  }

  /** A judge is held to its own scorer's promises. It may read a rival arm too, and be shown the right answer. */
  #readJudges(condition: Condition): void {
    const { data } = this;
    const blind = Object.entries(condition.scorers ?? {}).filter(([, { hides }]) => hides?.length);
    if (blind.length === 0) return;
    const judges = blind.map(([name, { hides = [], against }]) => {
      const arms = [condition, against === undefined ? undefined : rivalOf(condition, data.conditions, against)];
      const detector = new Detector(arms.flatMap((arm) => (arm && this.#identities.get(arm.name)) ?? []));
      return { name, detector, promisesOn: () => hides, names: new Map() };
    });
    for (const run of data.runs({ condition: condition.name })) {
      const item = this.#wordsOf(run.item) + flatten(this.#items.get(run.item)?.gold ?? "");
      for (const judge of judges) {
        for (const turn of run.series?.[judge.name]?.turns ?? []) {
          this.guardedPrompts++;
          this.guards.add("blind judges");
          const sent = cutSentPrompt(this.#sentAs(turn.calls[0]), turn.spans);
          const sightings = inspectPrompt(sent, turn, { ...judge, item, inspected: new Map(), searched: new Map() });
          this.#note(sightings, `scorer ${judge.name}`, run, judge.promisesOn);
        }
      }
    }
  }

  #note(sightings: readonly Sighting[], recipient: string, run: Run, promisesOn: Promises): void {
    const { condition } = run;
    const byKind = entry(this.#exposuresOf, { condition, recipient }, () => new Map());
    for (const { delivery, identity, kind, namedInLabel, namedInText, broken } of sightings) {
      const { channel, sender, shownAs } = delivery;
      const exposure = remembered(byKind, kind, () => {
        const names = { identity: identity || null, shownAs: shownAs || null };
        const promised = promisesOn(channel).join(", ") || null;
        const row = { condition, channel, recipient, ...names, promised, messages: 0, namedInLabel: 0, namedInText: 0 };
        this.exposures.push(row);
        return row;
      });
      addToCount(exposure, "messages", run);
      addToCount(exposure, "namedInLabel", run, Number(namedInLabel));
      addToCount(exposure, "namedInText", run, Number(namedInText));
      for (const [leaked, example] of broken) this.#noteLeak(run, { channel, recipient, sender, leaked }, example);
    }
  }

  #noteLeak(run: Run, route: Route, example: string): void {
    const { condition, item, replicate } = run;
    const where = { condition, ...route };
    const leak = entry(this.leaks, where, () => ({ ...where, count: 0, example, item, replicate }));
    addToCount(leak, "count", run);
  }

  #noteOrder(sightings: readonly Sighting[], recipient: string, run: Run, promisesOn: Promises): void {
    const promised = sightings.filter(
      ({ delivery: { channel, sender, isRepeated } }) =>
        !isRepeated && sender !== SCENARIO && promisesOn(channel).includes("order"),
    );
    for (const together of groupBy(promised, ({ delivery }) => `${delivery.channel}\0${delivery.round}`).values()) {
      if (together.length < 2) continue;
      const example = together.map(({ delivery }) => delivery.sender).join(", ");
      const { channel } = together[0].delivery;
      const where = { condition: run.condition, channel, recipient, sender: null, leaked: "order" as const };
      const { leak, seen } = entry(this.#orders, where, () => ({
        leak: { ...where, count: 0, example, item: run.item, replicate: run.replicate },
        seen: new Set<string>(),
      }));
      addToCount(leak, "count", run);
      if (seen.size < 2) seen.add(example);
    }
  }
}
