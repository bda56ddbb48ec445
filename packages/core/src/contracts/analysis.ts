import type { Difference, SizePlan } from "@delibera/stats";
import type { ConditionSpec, PluginSpec } from "../spec.js";
import type { Hidden } from "./channel.js";
import type { ModelRequest, Reply } from "./model.js";
import type { Pool } from "./pool.js";
import type { Transcript } from "./run.js";
import type { ScorerSpec } from "./scorer.js";
import type { Item, OpinionSpace } from "./task.js";
import type { ToolResult } from "./tool.js";

export * from "../spreadsheet.js";

/** A trajectory file has `trajectories` only. */
export const NEEDS = ["trajectories", "decisions", "outcomes", "usage", "prompts"] as const;
export type Need = (typeof NEEDS)[number];

export interface Condition {
  /** Its levels joined by `/`. */
  name: string;
  /** The level of each factor, in the factors' order. */
  levels: Record<string, string>;
  /** An earlier condition that resolves to the very same experiment. The two are never compared. */
  sameAs?: string;
  /** What the anonymizers of each channel promise. `*` stands for every channel. */
  hides: Record<string, Hidden[]>;
  /** Deliberations planned, finished or not. */
  planned: number;
  /** Whether its task has a right answer for some item. Given to `check` before a run, and absent afterwards. */
  hasGold?: boolean;
  /** Absent for a trajectory file. */
  spec?: ConditionSpec;
  /** Its task gives no opinion, so only a scorer can measure its answers. */
  isFreeText?: boolean;
  /** The study's scorers, by the name of their series. They are the same in every condition. */
  scorers?: Record<string, ScorerSpec>;
  /** Its finished deliberations that a scorer has yet to score. */
  unscored?: number;
}

/** One deliberation, from a study or a trajectory file. */
export interface Run extends Transcript, OpinionSpace {
  condition: string;
  item: string;
  replicate: string;
  /** The series that `rounds` holds. The default is `spoken`. */
  on?: string;
  /** Factor levels and the item's fields, to group by. */
  attributes: Record<string, string>;
  agents: string[];
  /** Attributes with one value per agent, such as `group` and `model`. */
  agentAttributes: Record<string, string[]>;
}

export interface StoredCall {
  key: string;
  request: ModelRequest;
  reply: Reply;
}

/** A read-only view of a study or a trajectory file. */
export interface StudyData {
  name: string;
  /** The scenario's own account of the study. */
  description?: string;
  has: readonly Need[];
  seed: number;
  /** Whether any of it comes from the simulated provider or from rules alone. */
  simulated: boolean;
  /** 1 for a study at its first finished size, 2 once enlarged, and so on. A trajectory file does not say. */
  look?: number | "interim" | "open-ended";
  /** How many scorers gave results on this study, and were then changed or removed. */
  earlierScorers?: number;
  /** The tests that all the study's analyzers declare, which are one family. The host sets this. */
  declaredTests?: number;
  /** The series that runs are read on. The default is `spoken`. */
  on?: string;
  /** The names of all its series. The default is `spoken` alone. */
  series?: readonly string[];
  conditions: readonly Condition[];
  /** Empty for a trajectory file. */
  items: readonly Item[];
  /** Finished runs by condition, then item, then replicate, in a fixed order. Each call starts a new pass. */
  runs(only?: { condition: string }): Iterable<Run>;
  call(key: string): StoredCall | undefined;
  /** A request without its reply and the body that was sent. Only a study has it. */
  request?(key: string): ModelRequest | undefined;
  /** A reply without its request, which is much the larger part. */
  reply(key: string): Reply | undefined;
  /** By the key of a turn's `tool` step. Only a study has it. */
  toolResult?(key: string): ToolResult | undefined;
  /** Every stored reply, those of unfinished deliberations included, and the US dollars that this study paid for them. */
  spent?(): { stored: number; dollars: number };
  /** What a plugin of the study says of itself, if it is loaded and says anything. The host sets this. */
  describe?(kind: string, plugin: PluginSpec): string | undefined;
}

/** A value that the data do not determine is null, and the row's `reason` says why. Never 0, never NaN. */
export type Cell = string | number | boolean | null;
export type Row = Record<string, Cell>;

export interface ColumnStyle {
  /** Its heading. The default is its name in words. */
  label?: string;
  /** `p` shows three decimals, and anything smaller as <0.001. `dollars` shows US dollars. */
  format?: "p" | "dollars";
  /** What a reader is shown in place of each of these cells. `--json` and CSV keep the cells. */
  values?: Record<string, string>;
}

export interface Table {
  /** Its key in `--json`, and its file name in an export. */
  name: string;
  title: string;
  /** How to read it. */
  note?: string;
  /** For an audit: its totals in a sentence, which heads the Audit page and stands among the checks. */
  summary?: string;
  /** Open in the report, and printed by `--all`. Every table is in the report, in exports and in `--json`. */
  main?: boolean;
  /** The columns to print in the terminal, when not all fit. */
  brief?: string[];
  /** Outcomes that the report's transcripts can be filtered by: those that `column` counts, in the rows that match `where`. */
  filters?: Record<string, { column: string; where?: Row }>;
  /** By column name. The host adds those that the analyzer declares. */
  columns?: Record<string, ColumnStyle>;
  /** The analyzer that made it, and whether that is an audit. The host sets these. */
  analyzer?: string;
  isAudit?: boolean;
  /** The series that it was computed on, where the data have another than `spoken`. The host sets this. */
  series?: string;
  rows: Row[];
}

/** Every field but `type`, `data`, `where`, `colors`, `dashed` and `label` names a column. */
export interface Mark {
  /**
   * `interval` and `band` run from `low` to `high` along whichever of `x` and `y` is not given. `line` and `polygon`
   * join their rows in order.
   */
  type: "dot" | "line" | "bar" | "interval" | "band" | "polygon" | "arrow" | "text";
  /** The name of a table of the same analysis, or rows of the figure's own. */
  data: string | Row[];
  /** Keeps the rows that have these values. */
  where?: Row;
  x?: string;
  y?: string;
  low?: string;
  high?: string;
  /** Where an `arrow` ends. */
  x2?: string;
  y2?: string;
  /** What a `text` mark says. */
  text?: string;
  color?: string;
  /** The place in the palette of values of `color`, so that each keeps its colour whichever others are drawn. */
  colors?: Record<string, number>;
  /** Separates lines or polygons of one colour. */
  series?: string;
  /** For a `dot`: it is filled where this column says `supported`, a cross where it says `negligible`, and otherwise hollow. */
  verdict?: string;
  dashed?: boolean;
  /** Its entry in the legend, for a mark with no `color` column. This is text, not a column's name. */
  label?: string;
}

/** A figure as data. A point whose row has `condition` and `item` leads to its deliberation. */
export interface Figure {
  name: string;
  title: string;
  caption: string;
  marks: Mark[];
  xLabel?: string;
  yLabel?: string;
  /** Values that the y axis reaches whatever the data, such as 0 and 1 for a share. */
  yIncludes?: number[];
  /** One panel per value of this column. */
  facet?: string;
  /** The reader picks one value of each of these columns. */
  pick?: string[];
  /** A reference line: the null at a value of x or y, or the diagonal. */
  reference?: { x: number } | { y: number } | "diagonal";
  /** The values of x that are too small to matter, which are shaded. */
  negligible?: [low: number, high: number];
  /** Positions mean nothing, so no axes are drawn. */
  diagram?: boolean;
}

export const FINDING_LEVELS = ["supported", "unsupported", "undecided", "note", "warning", "failure"] as const;

/** A result in plain words, with its interval, its null and the counts behind it. */
export interface Finding {
  /** A `failure` means that the study did not test what it claims to, or an analyzer threw. The exit code is then 1. */
  level: (typeof FINDING_LEVELS)[number];
  text: string;
  /** The table that holds its numbers. */
  table?: string;
  /**
   * A `check` is a control or a test of the study itself, and is set apart from the answers. The terminal leaves a
   * `detail` to `--all`. A warning or a failure is always shown.
   */
  role?: "check" | "detail";
  /** The group that it is about. A question's answers about one group are shown as one paragraph. */
  group?: string;
  /** The question that it answers. The host sets this. */
  question?: string;
}

/** What a study asks, and what it found. The terminal and the report open with these. */
export interface ResearchQuestion {
  /** In plain words, such as "Does debate make the panel more accurate?" */
  text: string;
  /** A sentence or two for each group, with how sure it is. The host adds them to the findings. */
  answers: Finding[];
  /** The name of its one main table. */
  table?: string;
  /** Rows of that table that have all the values of one of these are controls, which the opening leaves out. */
  controls?: Row[];
  /** The name of its one main figure, which shows the tested difference in the measure of the answers. */
  figure?: string;
  /** It follows the questions of all analyzers that are not secondary. */
  isSecondary?: boolean;
  /** The analyzer that asks it. The host sets this. */
  analyzer?: string;
}

/** The state of one test of the study's declared family. */
export interface DeclaredTest {
  name: string;
  /** The conditions whose runs it reads. */
  conditions: string[];
  /** It is undecided, and more items could decide it. */
  isOpen: boolean;
  /** What it was judged on, from which `plan` finds the items that a new study needs. */
  sizing?: { difference: Difference; plan: SizePlan };
}

export interface Analysis {
  tables: Table[];
  figures?: Figure[];
  /** Without any, the terminal and the report open with every `main` table. */
  questions?: ResearchQuestion[];
  /** All that is not an answer to one of `questions`. */
  findings?: Finding[];
  /** A sentence that explains each term. It is shown beside any answer, table or figure that uses the term. */
  terms?: Record<string, string>;
  /** How the data were analysed, as sentences for a paper's Methods. */
  methods?: string;
  /** The tests that `countTests` counts. `--until-decided` adds items while any is open. */
  tests?: DeclaredTest[];
}

/** Calls no model. */
export interface Analyzer {
  needs: readonly Need[];
  /** Why it cannot be run on these data, if it cannot. It is then skipped, and its tests are not counted. */
  declines?(data: StudyData): string | undefined;
  /** Throws `InputError` for options that do not suit the conditions. Called before any model is. */
  check?(conditions: readonly Condition[], items?: readonly Item[]): void;
  /** How many tests it adds to the study's family of declared tests, when it reads the series `on`. */
  countTests?(conditions: readonly Condition[], on?: string): number;
  /** `pool` spreads heavy work over the cores. */
  analyze(data: StudyData, pool: Pool): Analysis | Promise<Analysis>;
}

/** What all the analyzers of one study returned. */
export interface Results extends Omit<Analysis, "methods"> {
  name: string;
  figures: Figure[];
  /** The answers too. */
  findings: Finding[];
  /** Those of each analyzer. */
  methods?: string[];
  simulated: boolean;
  skipped: { analyzer: string; reason: string }[];
}
