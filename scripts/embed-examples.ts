// Copies the example files into the pages that show them: `tsx scripts/embed-examples.ts`.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "..");
const EMBEDDING = /^(<!-- file: (\S+) -->\n```\w+\n)[\s\S]*?^```$/gm;

/** A page with each code block that follows `<!-- file: PATH -->` filled from that file. */
export function withExamples(page: string): string {
  return page.replace(EMBEDDING, (_, opening, path) => `${opening}${readFileSync(join(ROOT, path), "utf8")}\`\`\``);
}

if (process.argv[1] === import.meta.filename) {
  for (const name of readdirSync(join(ROOT, "docs")).filter((file) => file.endsWith(".md"))) {
    const page = join(ROOT, "docs", name);
    writeFileSync(page, withExamples(readFileSync(page, "utf8")));
  }
}
