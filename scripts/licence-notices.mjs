import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|notice|copying)/i;

/**
 * The licences of the libraries that the given source files belong to, as one text. Bundling copies their code, and
 * their licences ask that the notices travel with it.
 */
export function licenceNotices(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  // Families such as @stdlib share one long text among a hundred packages.
  const librariesByText = new Map();
  for (const folder of [...folders].sort()) {
    const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
      .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
    const text = texts.join("\n\n") || `By ${author?.name ?? author}. The package holds no licence file.`;
    librariesByText.set(text, [...(librariesByText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = [...librariesByText].map(([text, libraries]) => `${libraries.join("\n")}\n\n${text}`);
  return `${["The files in this folder hold code of these libraries.", ...sections].join(`\n\n${"=".repeat(80)}\n\n`)}\n`;
}
