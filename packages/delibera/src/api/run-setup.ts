import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError, type Model, parseSettings, SettingError } from "@delibera/core";
import { readText } from "@delibera/files";
import type { Experiment, Overrides } from "@delibera/scenario";
import { type CallOptions, modelsOf, type PriceOverrides } from "@delibera/study";
import { parse } from "dotenv";
import { z } from "zod";
import type { PluginOptions } from "./load.js";

/** What `run`, `plan` and `doctor` all take. */
export interface StudyOptions extends Overrides, PluginOptions, CallOptions {
  /** The study's folder. The default is `studies/NAME`. */
  out?: string;
  /** A hard cap on all that the folder spends, in US dollars. */
  budget?: number;
  prices?: PriceOverrides;
  /** Other studies, as folders or bundles. Each of their replies whose key still matches is taken, and not paid for. */
  reuse?: string | readonly string[];
  /** Goes on when another model, or another version of it, answers for a model id. */
  acceptModelChange?: boolean;
  /** A Redis URL, or `true` for that in `DELIBERA_QUEUE`. The workers on that queue then make the calls, with their keys. */
  queue?: string | true;
  /** Sends calls through the vendors' batch APIs, at half price. */
  batch?: boolean;
  /** Keys and addresses. The default is the process's environment, over `.env` in the working folder. */
  env?: Record<string, string | undefined>;
}

const DEFAULT_CONCURRENCY = 8;
const ENV_FILE = ".env";
/** Timers overflow at 24 days. */
const LONGEST_TIMEOUT = 86_400;

const numbers = z.object({
  concurrency: z.int().min(1).default(DEFAULT_CONCURRENCY),
  retries: z.int().min(0).optional(),
  timeout: z.number().positive().max(LONGEST_TIMEOUT).optional(),
  budget: z.number().min(0).optional(),
});

function readEnvironment(): Record<string, string | undefined> {
  // A Python project may have a folder of that name.
  const isFile = statSync(ENV_FILE, { throwIfNoEntry: false })?.isFile();
  return { ...(isFile && parse(readText(ENV_FILE))), ...process.env };
}

/** The variable keeps a password off the command line, which other users of the machine can see. */
export function queueUrl({ queue, env }: Pick<StudyOptions, "queue" | "env">): string {
  const url = typeof queue === "string" ? queue : (env ?? readEnvironment()).DELIBERA_QUEUE;
  if (url === undefined) throw new InputError("--queue: give the address of Redis, or set DELIBERA_QUEUE to it.");
  return url;
}

function checkNumbers(options: StudyOptions): z.output<typeof numbers> {
  try {
    return parseSettings(numbers, options);
  } catch (error) {
    throw error instanceof SettingError ? new InputError(`--${error.message}`) : error;
  }
}

type CallSetup = CallOptions & z.output<typeof numbers> & Required<Pick<StudyOptions, "env">>;

/** How calls are to be carried, checked and with defaults. */
export function callSetup(options: StudyOptions): CallSetup {
  const { baseUrl, rpm, tpm, env = readEnvironment() } = options;
  return { ...checkNumbers(options), baseUrl, rpm, tpm, env };
}

export function setUp(
  experiment: Experiment,
  options: StudyOptions,
): CallSetup & { folder: string; prices?: PriceOverrides; reuse: string[]; models: Model[] } {
  return {
    ...callSetup(options),
    folder: resolve(options.out ?? join("studies", experiment.name)),
    prices: options.prices,
    reuse: [options.reuse ?? []].flat(),
    models: modelsOf(experiment.conditions, experiment.scorers),
  };
}
