import { LETTERS } from "./choice-names.js";
import {
  boxes,
  closingSentence,
  concludes,
  type IsShown,
  type Mark,
  ownWords,
  plainText,
  sentenceBefore,
  statedAnswer,
} from "./stated-answer.js";

/** An option's letter as `(B)`, `[B]` or `B)`, or bare where no word follows that would make it an article. */
const LETTER = String.raw`(?:[(\[]([A-Z])[)\]]|\(?([A-Z])(?:\)|(?=\**(?:[.,:;!](?:\s|\*|$)|[ \t]*(?:\n|$)| [-–(]| (?:and|or|because|since) ))))`;
const ANSWER_IS = new RegExp(
  String.raw`\b(?:[Aa]nswer|ANSWER|[Ss]olution|SOLUTION|(?:correct|best) (?:option|choice))(?: to th[\w ]{0,30}?)?[\s*]*(?:(?:is|remains|(?:[wc]ould|should|must) be)(?: still| indeed)?[\s*]*:?|:)[\s*"]*(?:[Oo]ption )?${LETTER}`,
  "g",
);
const STATEMENTS = [
  ANSWER_IS,
  // A letter that stands alone after a sentence.
  /(?<=^|\n|[.!?:] {1,4})\**\(([A-Z])\)(?=[*. \t]*(?:\n|$))/g,
  new RegExp(
    String.raw`\bI (?:would |will |now )?(?:choose|select|pick|go with|stick with|switch to)(?: [a-z ]{1,50}:|:)?[\s*]+(?:[Oo]ption )?${LETTER}`,
    "g",
  ),
  // The prompt asks for "the form (X)", and some replies take it at its word.
  new RegExp(String.raw`\(X\):? ${LETTER}`, "g"),
  /\b(?:Therefore|Thus|Hence), ([B-H])(?=,(?! [A-Z]\b)| is )/g,
  /\b[Oo]ption \(?([A-Z])\)?(?=\** is (?:the )?(?:correct|right|best)(?: answer| choice| option)?[.!])/g,
];
const CONCLUDES =
  /\b(?:answer|correct|solution|best|accurate|most (?:appropriate|likely)|closest|therefore|thus|hence|ultimately|choose|select|switch|go with)\b|^so\b/i;
const DOUBTS = /\b(?:not|cannot|incorrect|wrong|fails|tempting|but)\b/;
const SEVERAL = /\b[A-Z](?:,\s*|,? (?:and|or) )[A-Z]\b/;
const OPENING = new RegExp(String.raw`^\**${LETTER}`);
const ANOTHER_FOLLOWS =
  /^\**\s*(?:,|and|or|&|\/|\+)\s*(?:and |or )?\(?[A-Z](?:\)|[.,]|\s*$|\s*\n)|^\** (?:and|or) [B-HJ] /;
const OPTION = /(?:(?<![\w(^])\(?|\b[Oo]ptions? )([A-Z])(?:\)|(?<=ptions? .)\b(?!['’]))/g;
const NAMING =
  /(?<!form )\(X\).{1,400}|(?<=^|[.!?] )[^.!?,\n]{1,200} is the (?:correct|right|best) (?:answer|choice)/gm;
const ANSWER_IN_WORDS =
  /\banswer[\s*]*(?:is(?: indeed| still)?[\s*]*:?|:)[\s*"]*(?:\(X\) )?([^\n]{1,400}?)[*"]*(?:\.?[*"]*[ \t]*$|\.\s)/dgim;

const normal = (text: string): string => text.toLowerCase().replace(/[\s*$"]+|[.,]+\s*$/g, "");

const words = (text: string): string =>
  ` ${text
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(" ")} `;

/** The options whose whole text a passage holds. A short one, such as "no" or "12", may stand there by chance. */
function spelledIn(passage: string, options: readonly string[]): number[] {
  const held = words(passage);
  return [...options.keys()].filter(
    (at) => /\p{L}{5}/u.test(options[at]) && held.includes(words(options[at].replace(/^(?:the|an?) /i, ""))),
  );
}

const optionsIn = (text: string, letters: string): RegExpExecArray[] =>
  [...text.matchAll(OPTION)].filter(([, letter]) => letters.includes(letter));

/** The letter that a text is or opens with, as in `B) Paris`, unless it names another option too. */
function openingLetter(text: string, letters: string): string | null {
  const match = OPENING.exec(text);
  const letter = match?.[1] ?? match?.[2];
  if (!match || !letter || !letters.includes(letter) || ANOTHER_FOLLOWS.test(text.slice(match[0].length))) return null;
  return optionsIn(text, letters).some(([, other]) => other !== letter) ? null : letter;
}

/** A letter in brackets in the last sentence, which is where Du et al.'s prompt asks for it. */
function closingMark(text: string, letters: string): Mark<string> | undefined {
  const { sentence, start } = closingSentence(text);
  const last = optionsIn(sentence, letters).at(-1);
  if (
    !last ||
    SEVERAL.test(sentence) ||
    /^(?:maybe|perhaps|I disagree)\b/i.test(sentence) ||
    DOUBTS.test(sentence.slice(last.index))
  )
    return undefined;
  // A reply that goes through the options has chosen one only if its last sentence says so.
  const searched = CONCLUDES.test(sentence) && !/^\W*(?:Option )?[A-Z]\b/.test(sentence) ? sentence : text;
  if (optionsIn(searched, letters).some(([, letter]) => letter !== last[1])) return undefined;
  return { start: start + last.index, end: start + last.index + last[0].length, value: last[1] };
}

/**
 * The whole text of one option and of no other: after "(X)", before "is the correct answer", or in a conclusion. The last
 * sentence is one where the reply names no other option.
 */
function spelledMarks(text: string, options: readonly string[]): Mark<string>[] {
  const { sentence, start } = closingSentence(text);
  const lines = Array.from(text.matchAll(NAMING), ({ 0: line, index }) => ({ line, index }));
  const isSole = spelledIn(text, options).length === 1 && optionsIn(text, LETTERS).length === 0;
  if (concludes(sentence, isSole && !DOUBTS.test(sentence) && !/disagree/i.test(text)))
    lines.push({ line: sentence, index: start });
  return lines.flatMap(({ line, index }) => {
    const ending = [...options.keys()].filter((one) => words(line).endsWith(` is${words(options[one])}`));
    const [at, another] = new Set([...spelledIn(line, options), ...ending]);
    if (at === undefined || another !== undefined) return [];
    const first = index + Math.max(0, line.toLowerCase().indexOf(options[at].toLowerCase().split(" ")[0]));
    return { start: first, end: Math.min(first + options[at].length, index + line.length), value: LETTERS[at] };
  });
}

/** "The cause is insulin (B).", in a reply that names no other option. */
function soleMarks(text: string, options: readonly string[]): Mark<string>[] {
  const mentions = optionsIn(text, LETTERS.slice(0, options.length));
  const letter = mentions[0]?.[1];
  if (mentions.some(([, other]) => other !== letter) || SEVERAL.test(text) || /disagree/i.test(text)) return [];
  const hasRival = spelledIn(text, options).some((at) => LETTERS[at] !== letter);
  return mentions.flatMap(({ 0: mention, index }) => {
    const before = sentenceBefore(text, index);
    const sentence = before + text.slice(index, index + 400).split(/[.!?]\s|\n/)[0];
    const opens = before.length === index && /\b(?:is|are)\b/.test(before);
    const affirms = (opens || (!hasRival && CONCLUDES.test(sentence))) && !DOUBTS.test(sentence);
    return affirms ? { start: index, end: index + mention.length, value: letter } : [];
  });
}

/** The letter of the option that a reply gives as its answer. `options` are their texts, from A on. */
export function readLetter(reply: string, options: readonly string[], isShown?: IsShown<string>): string | null {
  const text = ownWords(reply)
    .replace(/\\[()[\]]/g, "")
    .replace(/\([ *]{1,3}([A-Z])[ *]{1,3}\)/g, "($1)");
  const letters = LETTERS.slice(0, options.length);
  const texts = options.map(normal);
  const byText = (written: string): string | null => {
    const at = texts.indexOf(normal(written));
    return at >= 0 && texts[at] !== "" && texts.lastIndexOf(texts[at]) === at ? letters[at] : null;
  };
  // In "(B) Paris", Paris may be another option, and so may all of "B. subtilis".
  const decide = (marks: Mark<string>[]): string | null => {
    const checked = marks.map((mark) => {
      const lineFrom = (at: number): string =>
        text
          .slice(at, at + 400)
          .split("\n")[0]
          .replace(/^[.:]/, "");
      const named = byText(lineFrom(mark.end)) ?? byText(lineFrom(mark.start));
      return named && named !== mark.value ? { ...mark, value: null } : mark;
    });
    const last = marks.reduce((most, { end }) => Math.max(most, end), 0);
    if (/^[^\n]{0,40} or \(?[A-Z]\)|\b[A-Z]\)? or \(?[A-Z]\b/.test(text.slice(last))) return null;
    return statedAnswer(text, checked, isShown);
  };
  const said = STATEMENTS.flatMap((pattern) =>
    Array.from(text.matchAll(pattern), (match): Mark<string> => {
      const end = match.index + match[0].length;
      const start = match.index + match[0].search(/[([]?[A-Z][)\]]?$/);
      return { start, end, value: ANOTHER_FOLLOWS.test(text.slice(end, end + 20)) ? null : (match[1] ?? match[2]) };
    }),
  ).filter(({ value }) => value === null || letters.includes(value));
  const boxed = boxes(text).map((box) => {
    const held = box.value ?? "";
    return { ...box, value: byText(held) ?? byText(plainText(held)) ?? openingLetter(plainText(held), letters) };
  });
  const inWords = Array.from(text.matchAll(ANSWER_IN_WORDS), ({ 1: written, indices }) => {
    const [start, end] = indices?.[1] ?? [0, 0];
    return { start, end, value: byText(written) };
  });
  const marks = [...said, ...[...boxed, ...inWords].filter(({ value }) => value !== null)];
  const opening = openingLetter(text, letters) ?? byText(text);
  if (opening) marks.push({ start: 0, end: OPENING.exec(text)?.[0].length ?? 0, value: opening });
  // One option that stands on a line of its own, as it was listed.
  const listed = [...text.matchAll(/^[* ]*\(?([A-Z])[).] (.{1,400})$/gm)].filter(
    ([, letter, rest]) => byText(rest) === letter,
  );
  if (marks.length === 0 && listed.every(([, letter]) => letter === listed[0][1]))
    marks.push(...listed.map(({ 0: line, 1: value, index }) => ({ start: index, end: index + line.length, value })));
  const closing = closingMark(text, letters);
  if (!closing && marks.length === 0) return decide([...soleMarks(text, options), ...spelledMarks(text, options)]);
  if (!closing || marks.some(({ end }) => end >= closing.end)) return decide(marks);
  if (marks.length === 0) return decide([closing]);
  // A closing sentence about another option may be a change of mind, or a remark on it.
  const mentioned = statedAnswer(text, [closing]);
  const stated = decide(marks);
  return mentioned === null || mentioned === stated ? stated : null;
}
