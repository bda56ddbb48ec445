import { isDeepStrictEqual } from "node:util";
import {
  type Analyzer,
  type Anonymizer,
  type AnonymizerContext,
  compileGraph,
  type Executor,
  type Hidden,
  InputError,
  InvalidReplyError,
  type Message,
  type ModelRequest,
  type Plugin,
  type Provider,
  type Question,
  type Step,
  type Topology,
  type TopologyView,
  wrapMethods,
} from "@delibera/core";
import { Random } from "@delibera/stats";

/** What the kit saw of a plugin at work. */
export class Observations {
  readonly problems = new Set<string>();
  /** Calls of the method that does the plugin's work. */
  calls = 0;
  needsModel = false;
}

type Method = (...parameters: never[]) => unknown;
type Report = (problem: string) => void;
/** Calls a plugin's method for the engine, and reports what breaks the contract. */
type Watcher = (method: never, parameters: never, report: Report, instance: never) => unknown;

/** Reports a call that changes what it is given: other agents and plugins read the same data. */
function unchanged<T>(what: string, input: unknown, report: Report, call: () => T): T {
  const before = structuredClone(input);
  const compare = (): void => {
    if (!isDeepStrictEqual(before, structuredClone(input))) report(`It changes ${what}, which it may only read.`);
  };
  const result = call();
  if (result instanceof Promise) return result.finally(compare) as T;
  compare();
  return result;
}

/** Watches a method of one parameter, which may not change that parameter's `field`. */
function onlyReads(what: string, field: string): Watcher {
  return (method: (given: object) => unknown, [given]: [Record<string, unknown>], report: Report) =>
    unchanged(what, given[field], report, () => method(given));
}

function thrownBy(action: () => unknown): unknown {
  try {
    action();
  } catch (error) {
    return error;
  }
}

/** Whether a shown message gives away what was promised hidden. Order and self are for the leak audit to judge. */
function givesAway(hidden: Hidden, shown: Message, source: Message): boolean {
  const { identity, role, text } = source;
  if (hidden === "identity")
    return identity !== null && [shown.identity, shown.role, shown.text].join().includes(identity);
  if (hidden === "role") return role !== null && shown.role === role;
  if (hidden === "text") return text !== "" && shown.text.includes(text);
  return hidden === "message";
}

const WATCHERS: Record<string, Watcher> = {
  "anonymizer.apply"(
    apply: Anonymizer["apply"],
    [inbox, context]: [Message[], AnonymizerContext],
    report: Report,
    { hides }: Anonymizer,
  ) {
    const shown = unchanged("the inbox", inbox, report, () => apply(inbox, context));
    for (const message of Array.isArray(shown) ? shown : []) {
      const source = inbox.find(
        ({ channel, sender, round }) =>
          channel === message.channel && sender === message.sender && round === message.round,
      );
      if (!source) report("It changes a message's `channel`, `sender` or `round`, which the leak audit relies on.");
      for (const hidden of hides) {
        if (source && givesAway(hidden, message, source))
          report(`It promises to hide "${hidden}", and lets it through.`);
      }
    }
    return shown;
  },

  "topology.graph"(graph: Topology["graph"], [view]: [TopologyView], report: Report, { varies }: Topology) {
    const made = unchanged("the agents or their opinions", [view.agents, view.opinions], report, () => graph(view));
    if (varies !== "never") return made;
    const edgesOf = (one: typeof made) => compileGraph(one, view.agents);
    for (let trial = 0; trial < 8; trial++) {
      const random = new Random("check", trial);
      const other = graph({ ...view, random, round: trial + 1, opinions: view.opinions.map(() => random.uniform()) });
      if (!isDeepStrictEqual(edgesOf(other), edgesOf(made)))
        report('It says `varies: "never"`, and its graph depends on the draws, the round or the opinions.');
    }
    return made;
  },

  "rule.begin"(begin: Method, parameters: never[], report: Report) {
    const stepper = begin(...parameters);
    if (typeof stepper !== "object" || stepper === null || stepper instanceof Promise) return stepper;
    return wrapMethods(stepper, (method, name) => (...given) => {
      if (name !== "step") return method(...given);
      const { members, dimensionCount, graph, initial, previous, next } = given[0] as Step;
      const own = new Set(Array.from(members));
      const ofOthers = () => next.filter((_, slot) => !own.has(Math.floor(slot / dimensionCount)));
      const before = ofOthers();
      const result = unchanged("`previous`, `initial` or the graph", [graph, initial, previous], report, () =>
        method(...given),
      );
      if (!isDeepStrictEqual(before, ofOthers())) report("It writes opinions of agents that are not its `members`.");
      return result;
    });
  },

  "rule.speak": onlyReads("the inbox", "inbox"),
  "schedule.plan": onlyReads("the graph", "graph"),
  "schedule.moderate": onlyReads("the graph", "graph"),
  "supervisor.review": onlyReads("the opinions", "history"),
  "scorer.score": onlyReads("the item", "item"),

  "task.ask"(ask: Method, parameters: never[], report: Report) {
    const question = ask(...parameters) as Question;
    if (typeof question?.parse !== "function" || typeof question.read !== "function") return question;
    if (![null, {}, "text"].every((reply) => thrownBy(() => question.parse(reply)) instanceof InvalidReplyError))
      report("`parse` must throw InvalidReplyError for a reply that is no answer, such as null or {}.");
    const noAnswer = question.kind === "open" ? "" : "no such answer";
    if (question.dimensions.length > 0 && !(thrownBy(() => question.read(noAnswer)) instanceof InputError))
      report("`read` must throw InputError for text that is no answer.");
    return question;
  },

  async "provider.complete"(
    complete: Provider["complete"],
    [request, signal]: [ModelRequest, AbortSignal],
    report: Report,
  ) {
    const reply = await (async () => complete(request, AbortSignal.abort()))().catch(() => undefined);
    // A simulated reply comes at once, so there is nothing to stop.
    if (reply && !reply.simulated) report("It answers although its signal is aborted, so no run could stop it.");
    return unchanged("the request", request, report, () => complete(request, signal));
  },

  "tool.run": (run: Method, parameters: never[]) => run(...parameters),
  "tool.call": (call: Method, parameters: never[]) => call(...parameters),

  "executor.ask": (ask: Executor["ask"], [call, meter]: Parameters<Executor["ask"]>, report: Report) =>
    unchanged("the call", call, report, () => ask(call, meter)),

  async "analyzer.analyze"(
    analyze: Analyzer["analyze"],
    [data, pool]: Parameters<Analyzer["analyze"]>,
    report: Report,
  ) {
    const analysis = await analyze(data, pool);
    if (!isDeepStrictEqual(analysis, await analyze(data, pool)))
      report("It gives two results for one study. Draw from `new Random(data.seed, …)`.");
    // A study that was stopped early has conditions without runs.
    const { tables = [] } = (await analyze({ ...data, runs: () => [] }, pool)) ?? {};
    if (
      tables.some(({ rows }) =>
        rows.flatMap(Object.values).some((cell) => typeof cell === "number" && !Number.isFinite(cell)),
      )
    )
      report("It gives NaN or Infinity for a condition without runs. An undetermined value must be null.");
    // Under other names, since a built-in analyzer may run beside itself.
    return {
      ...analysis,
      tables: analysis?.tables?.map((table) => ({ ...table, name: table.name && `${table.name}-checked` })),
      questions: analysis?.questions?.map((one) => ({ ...one, table: one.table && `${one.table}-checked` })),
    };
  },
};

/** The same plugin, with each call that the engine makes held to its kind's contract. */
export function watched(plugin: Plugin, seen: Observations): Plugin {
  const report: Report = (problem) => seen.problems.add(problem);
  return {
    ...plugin,
    async create(options, context) {
      const instance = await plugin.create(options, context);
      if (typeof instance !== "object" || instance === null) return instance;
      seen.needsModel = "needsModel" in instance && instance.needsModel;
      return wrapMethods(instance, (method, name) => {
        const watcher = WATCHERS[`${plugin.kind}.${name}`];
        if (!watcher) return method;
        return (...parameters) => {
          seen.calls++;
          return watcher(method as never, parameters as never, report, instance as never);
        };
      });
    },
  };
}
