import { columnKey } from "../csv.js";

/**
 * What published benchmarks call their columns. Each entry is a path as `items.columns` takes it, so letter case, spaces,
 * `_` and `-` do not matter. Within a list, the first that a file has counts.
 */

export const ID = ["id", "item_id"];

/** A file that names its text otherwise was not written for Delibera, and its other columns are read more freely. */
export const OWN_TEXT = ["text", "question", "statement", "prompt"];
export const TEXT = [
  ...OWN_TEXT,
  "question.stem",
  "question.text",
  "prompt.content",
  "question_text",
  "q_text",
  "question_stem",
  "stem",
  "problem",
  "query",
  "sQuestion",
  "questions",
  "instruction",
  "input",
  "input.content",
  "inputs",
  "claim",
  "hypothesis",
  "conclusion",
  "sentence",
  "sentence1",
  "question1",
  "goal",
  "ctx",
  "startphrase",
  "obs1",
  "context",
];

/** Columns without which the text cannot be answered, in the order in which they are joined to it. */
export const TEXT_PARTS = [
  "task_prefix",
  "instruction",
  "context",
  "contexts",
  "context.contexts",
  "context.sentences",
  "passage",
  "passages",
  "passages.text",
  "paragraph",
  "paragraphs",
  "paragraphs.text",
  "paragraphs.paragraph_text",
  "para",
  "abstract",
  "vignette",
  "dialogue",
  "article",
  "story",
  "narrative",
  "document",
  "body",
  "background",
  "situation",
  "scenario",
  "theory",
  "table",
  "obs1",
  "obs2",
  "premise",
  "premises",
  "sentence1",
  "question1",
  "text",
  "input",
  "question",
  "hypothesis",
  "conclusion",
  "sentence2",
  "question2",
];

/** With a premise, these are what is asked. Beside a question that has none, they may state its answer. */
export const CLAIMS = ["hypothesis", "conclusion"];

/** Tasks read these themselves, from an item's fields. `*` alone is the columns A, B, C and so on. */
export const OWN_CHOICES = ["choices", "labels", "*"];
export const CHOICES = [
  "options",
  "question.choices",
  "endings",
  "answer_choices",
  "answer_options",
  "multiple_choice_targets",
  "mc1_targets.choices",
  "mc1_targets",
  "target_scores",
  "candidates",
  "alternatives",
  "option*",
  "options*",
  "choice*",
  "ending*",
  "answer*",
  "ans*",
  "op*",
  "q_op*",
  "sol*",
  "hyp*",
];

/** Wrong answers, which make up the choices together with the right one. */
export const WRONG = [
  "incorrect_answer*",
  "incorrect_answers",
  "incorrect_answer",
  "distractor*",
  "distractors",
  "wrong_answer*",
  "wrong_answers",
  "wrong_answer",
  "negative_answer",
];

export const OWN_GOLD = ["gold", "answer", "label"];
export const GOLD = [
  ...OWN_GOLD,
  "answer_key",
  "correct_answer",
  "right_answer",
  "best_answer",
  "final_answer",
  "gold_answer",
  "gold_label",
  "ground_truth",
  "reward_model.ground_truth",
  "final_decision",
  "answer_idx",
  "answer_index",
  "answer_letter",
  "correct_option",
  "correct_choice",
  "correct_index",
  "gold_index",
  "gold_ending",
  "correct_answers",
  "ideal",
  "answer.number",
  "answers_spans.spans",
  "cop",
  "q_ans",
  "lSolutions",
  "mc1_targets.labels",
  "choices.correct",
  "choices.is_correct",
  "options.correct",
  "options.is_correct",
];
const GOLD_KEYS = GOLD.map(columnKey);
export const hasGoldColumn = (record: object): boolean =>
  Object.keys(record).some((name) => GOLD_KEYS.includes(columnKey(name)));

/** These may mean something else, such as the target of a stance. They count only where the file bears them out. */
export const POSSIBLE_GOLD = [
  "target",
  "targets",
  "correct",
  "answers",
  "answers.text",
  "continuation",
  "solution",
  "output",
  "labels",
];

/** `dev.jsonl` may have its right answers in `dev-labels.lst`, one on each line. */
export const GOLD_FILE_ENDING = "-labels.lst";

/** A worked solution ends with its answer, after one of these. */
export const GOLD_MARKERS = ["####", "\\boxed"];

/** Right answers that imply the choices. */
export const ANSWER_SETS = [
  ["yes", "no"],
  ["yes", "no", "maybe"],
  ["true", "false"],
  ["true", "false", "unknown"],
  ["true", "false", "uncertain"],
  ["valid", "invalid"],
  ["entailment", "not_entailment"],
  ["entailment", "neutral", "contradiction"],
];

/** The columns by which a sample is stratified unless the scenario names one. */
export const STRATA = ["category", "subject", "subject_name", "topic", "domain", "task", "type"];
