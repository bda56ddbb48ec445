import { type Document, isMap, isScalar, isSeq, type Node, type Scalar, visit } from "yaml";

/** Valid YAML that does not mean what its writer meant. */
export interface Slip {
  offset: number;
  advice: string;
}

const offsetOf = (node: Node): number => node.range?.[0] ?? 0;
const isPlain = (node: unknown): node is Scalar => isScalar(node) && node.type === "PLAIN";

/** Finds text that a `#`, a comma or a brace would cut short. */
export function findSlip(document: Document, text: string): Slip | undefined {
  let slip: Slip | undefined;
  const found = (node: Node, advice: string): symbol => {
    slip = { offset: offsetOf(node), advice };
    return visit.BREAK;
  };
  visit(document, {
    Scalar(_, node) {
      const end = node.range?.[1] ?? 0;
      const [, tag] = /^ (#[\p{L}\p{N}]+)/u.exec(text.slice(end, end + 40)) ?? [];
      if (!tag || !isPlain(node) || typeof node.value !== "string") return;
      // After a single word, such as a plugin's name, only a number is unlikely to begin a comment.
      if (node.value.includes(" ") || /^#\d/.test(tag))
        return found(
          node,
          `YAML would drop all from ${tag} on. Put the text in quotes, or a space after a comment's #.`,
        );
    },
    Map(_, map) {
      for (const { key, value } of map.flow ? map.items : []) {
        if (isMap(key)) return found(key, "Text that begins with {{ must be in quotes.");
        if (value !== null || !isPlain(key)) continue;
        if (/^[\w.-]+:/.test(key.source ?? "")) return found(key, `Put a space after the colon in ${key.source}.`);
        if (map.items.length > 1)
          return found(key, `"${key.source}" has no value. Inside braces, text with a comma must be in quotes.`);
      }
    },
  });
  return slip;
}

/** An item's fields are text, as they are in a CSV file: the id 007 is not 7, nor the choice 3.10 the same as 3.1. */
export function keepItemsAsTyped(document: Document): void {
  const items = isMap(document.contents) && (document.getIn(["items", "list"], true) ?? document.get("items", true));
  if (!isSeq(items)) return;
  visit(items, {
    Scalar(_, node) {
      if (isPlain(node) && ["number", "boolean"].includes(typeof node.value)) node.value = node.source;
    },
  });
}
