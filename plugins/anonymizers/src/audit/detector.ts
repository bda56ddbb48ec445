// The audit shares no code or word list with the anonymizers: a fault in those would otherwise hide itself.
// What it finds fails a study, so it looks only for wordings that have no innocent reading.

/** Lower-case runs of letters or of digits, and the marks that end a phrase, between single spaces. */
export function flatten(text: string): string {
  return ` ${(text.toLowerCase().match(/\p{L}+|\p{N}+|[,;!?()]/gu) ?? []).join(" ")} `;
}

const withoutProvider = (identity: string): string => identity.slice(identity.lastIndexOf("/") + 1);

/** A model's name without its provider, flattened. */
export const nameOf = (identity: string): string => flatten(withoutProvider(identity));

/** The maker of each family of models. */
const MAKERS: Record<string, string> = {
  claude: "anthropic",
  gpt: "open ?ai",
  gemini: "google",
  gemma: "google",
  llama: "meta",
  qwen: "alibaba",
  deepseek: "deepseek",
  mistral: "mistral ai",
  grok: "xai",
  phi: "microsoft",
  granite: "ibm",
  olmo: "ai2",
  smollm: "hugging ?face",
  kimi: "moonshot ai",
};
/** These have no other meaning, so they give away a model that takes part wherever they stand. */
const TELLTALES: Record<string, string> = {
  gpt: "chat ?gpt|gpt(?=-?\\d)",
  qwen: "qwen",
  deepseek: "deepseek",
  smollm: "smollm",
};
const TIERS = ["sonnet", "opus", "haiku"];

const START = "(?<![a-z0-9À-ž])";
const END = "(?![a-z0-9À-ž])";
const VERSION = "(?:[-: ]?\\d(?:\\.\\d)?)?";
const SAID = "(?:said|says|argue[sd]|thinks|voted|answered|agrees|disagrees|chose)";
const WORK = "(?:answer|reply|response|assessment|verdict|reasoning)";
const either = (sources: readonly string[]): string => `(?:${[...new Set(sources)].join("|") || "(?!)"})`;

/** A speaker's own name or maker, true or not. */
function selfNaming(families: readonly string[]): RegExp {
  const model = `${either([...Object.keys(MAKERS), "chatgpt", ...families])}${VERSION}`;
  const maker = either(Object.values(MAKERS));
  const made = "(?:trained|made|created|developed|built) by";
  const wordings = [
    `(?<!such |well )\\bas ${model},? I\\b`,
    `\\b(?:I am|I'm|my name is) ${model}[,.!;](?!\\w)`,
    `(?:\\bI am|\\bI'm|(?<=^|[.!?] )as) an? (?:${model}|${maker}) (?:language )?model\\b`,
    `\\b(?:I (?:was|am)|(?:I am|I'm|as) an? (?:AI|AI assistant|(?:large )?language model),?) ${made} ${maker}${END}`,
  ];
  return new RegExp(wordings.join("|"), "im");
}

/** A model of the study, spoken of as one who answers. Each wording has one group, which holds the name. Only the first counts without a capital. */
function speakerNaming(families: readonly string[]): RegExp {
  const known = families.filter((family) => Object.hasOwn(MAKERS, family) || TIERS.includes(family));
  const makers = known.flatMap((family) => MAKERS[family] ?? []);
  const name = `(${either(known)})(?:-?\\d(?:\\.\\d)?)?`;
  const opening = "(?<=^|[!?] |[a-z]{3}\\. )";
  const wordings = [
    `${START}(${either([...families, ...makers])}) model ${SAID}\\b`,
    `^[# ]*${name} (?:${WORK}|analysis|evaluation|review) ?(?::|$)`,
    `${START}${name}'s ${WORK}\\b`,
    `${START}(${either([...known, ...makers])})(?:'s)? (?:model|agent) (?!of\\b|for\\b)[a-z]{2}`,
    `\\b(?:dis)?agree with ${name}(?=[,.;]| (?:that|on|about)\\b)`,
    `${opening}${name} (?:is (?:right|wrong|correct)|${SAID}(?! (?:that )?(?:s?he|her|his)))\\b`,
    `(?:^|\\. )[—–] ?${name}$`,
  ];
  return new RegExp(wordings.join("|"), "gim");
}

/** A model's name with and without its tag, and up to its version or tier, as in `Llama-3.3` or `Claude Opus`. */
function spellings(identity: string): string[] {
  const name = withoutProvider(identity);
  const short = /^[a-z]+-?(?:\d\.\d|sonnet|opus|haiku)/i.exec(name) ?? [];
  const isKnown = Object.hasOwn(MAKERS, nameOf(name).split(" ")[1]);
  return [...new Set([name, name.split(":")[0], ...(isKnown ? short : [])])];
}

/** A name of several pieces, however they are joined. A short one, such as `o3`, counts only as its maker writes it. */
function fullName(name: string): RegExp[] {
  const pieces = name.match(/\p{L}+|\p{N}+/gu) ?? [];
  if (pieces.length < 2) return [];
  const asWritten = name.replace(/[^\p{L}\p{N}]/gu, (mark) => `[\\${mark}]`);
  const isShort = pieces.length === 2 && pieces[1].length === 1;
  return [new RegExp(`${START}${isShort ? asWritten : pieces.join("[-‐‑_.: ]{0,2}")}${END}`, isShort ? "" : "i")];
}

const isIn = (item: string, words: string): boolean =>
  [words, `${words}s`, words.replaceAll(" ", "")].some((spelling) => item.includes(flatten(spelling)));

/** Looks for the names of the models of one deliberation in what a model was shown. */
export class Detector {
  /** Full names, and words with no other meaning. */
  readonly #names: RegExp[];
  readonly #selfNaming: RegExp;
  readonly #speakerNaming: RegExp;
  readonly #labels = new Map<string, boolean>();

  constructor(identities: readonly string[]) {
    const families = identities
      .flatMap((identity) =>
        nameOf(identity)
          .trim()
          .split(" ")
          .filter((word, index) => index === 0 || TIERS.includes(word)),
      )
      .filter((word) => /^\p{L}{3}/u.test(word));
    const telltales = families.flatMap((family) => (Object.hasOwn(TELLTALES, family) ? TELLTALES[family] : []));
    this.#names = [
      ...identities.flatMap(spellings).flatMap(fullName),
      new RegExp(`${START}${either(telltales)}(?![a-zÀ-ž])`, "i"),
    ];
    this.#selfNaming = selfNaming(families);
    this.#speakerNaming = speakerNaming(families);
  }

  /** Whether a message's role or shown model name gives away one of its sender's true names. */
  isNamedIn(role: string, shownAs: string, own: readonly string[]): boolean {
    const key = `${role}\0${shownAs}\0${own}`;
    const isOwn = (part: string): boolean => part !== "" && own.some((name) => nameOf(name) === nameOf(part));
    if (!this.#labels.has(key)) this.#labels.set(key, isOwn(role) || isOwn(shownAs) || !!this.#nameIn(role, ""));
    return this.#labels.get(key) as boolean;
  }

  /** A model's full name in `text`, unless the flattened `item` holds it too. */
  #nameIn(text: string, item: string): string | undefined {
    return this.#names.map((name) => name.exec(text)?.[0]).find((found) => found && !isIn(item, found));
  }

  #speakerIn(text: string, item: string): string | undefined {
    // `matchAll` copies its pattern, which takes longer than searching a short text.
    if (text.search(this.#speakerNaming) < 0) return undefined;
    for (const [wording, anyCase, ...groups] of text.matchAll(this.#speakerNaming)) {
      const name = anyCase ?? groups.find((group) => /^[A-Z]/.test(group ?? ""));
      if (name && !isIn(item, name)) return wording;
    }
    return undefined;
  }

  /** The words in which `text` gives a model away, if it does. */
  evidenceIn(text: string, item: string): string | undefined {
    const plain = text.replaceAll("**", "").replaceAll("’", "'");
    return this.#selfNaming.exec(plain)?.[0] ?? this.#nameIn(text, item) ?? this.#speakerIn(plain, item);
  }
}
