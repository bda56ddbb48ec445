import { hash } from "node:crypto";
import { InputError, type NamedGraph } from "@delibera/core";
import {
  EDGE_SCOPES,
  type FileRow,
  fileError,
  type GraphFile,
  type ItemOptions,
  type ItemUse,
  loadRows,
  type ReadItems,
  readGraph,
  readItems,
  readList,
  readRows,
  readText,
  readTexts,
} from "@delibera/files";
import { remembered } from "@delibera/stats";
import { OWN_COLUMNS } from "./agent-table.js";
import type { ScenarioSource } from "./source.js";

export const digestOf = (content: unknown): string => hash("sha256", JSON.stringify(content)).slice(0, 16);

async function readOneGraph(path: string): Promise<GraphFile> {
  const graph = await readGraph(path);
  for (const scope of [...EDGE_SCOPES, "round" as const]) {
    const line = graph.edges.find((edge) => edge[scope] !== undefined)?.line;
    if (line) throw fileError(path, line, `a topology's file is one graph. Give each ${scope} a file of its own.`);
  }
  return graph;
}

/** The files that a scenario names, each read once for all its conditions. */
export class ScenarioFiles {
  /** A digest of what was read from each file, by its path as written. */
  readonly digests: Record<string, string> = {};
  readonly #contents = new Map<string, unknown>();
  #isSealed = false;

  constructor(private readonly source: ScenarioSource) {}

  /** A file that was first read after this would shape the study and be no part of its fingerprint. */
  seal(): void {
    this.#isSealed = true;
  }

  text(path: string, written = path): string {
    return this.#read("text", path, readText, written);
  }

  texts(path: string): Record<string, string> {
    return this.#read("texts", path, readTexts);
  }

  rows(path: string): FileRow[] {
    return this.#read("rows", path, readRows);
  }

  /** A table of agents. */
  table(path: string): Promise<FileRow[]> {
    return this.#readLater("table", path, (found) => loadRows(found, OWN_COLUMNS));
  }

  items(path: string, options: ItemOptions, use: ItemUse): Promise<ReadItems> {
    const read = (found: string): Promise<ReadItems> => readItems(found, options, use);
    return this.#readLater(JSON.stringify([options, use, [...(use.named ?? [])]]), path, read, ({ all }) => all);
  }

  async graph(path: string): Promise<NamedGraph> {
    const graph = await this.#readLater("graph", path, readOneGraph, (read) => read.digestContent());
    const { nodes, edges, statesDirection, directionNote } = graph;
    return { nodes, edges, statesDirection, directionNote };
  }

  list(path: string, noun: string): string[] {
    return this.#read(`list of ${noun}`, path, (found) => readList(found, noun));
  }

  #find(path: string, written: string): string {
    if (this.#isSealed)
      throw new InputError(`A plugin read ${path} after the scenario was loaded. Read it in \`create\`.`);
    return this.source.findFile(path, written);
  }

  #readLater<Content>(
    form: string,
    path: string,
    read: (found: string) => Promise<Content>,
    digested: (content: Content) => unknown = (content) => content,
  ): Promise<Content> {
    return remembered(this.#contents, `${form}\0${path}`, async () => {
      const content = await read(this.#find(path, path));
      this.digests[path] = digestOf(digested(content));
      return content;
    }) as Promise<Content>;
  }

  #read<Content>(form: string, path: string, read: (found: string) => Content, written = path): Content {
    const content = remembered(this.#contents, `${form}\0${path}`, () => {
      const fresh = read(this.#find(path, written));
      this.digests[path] = digestOf(fresh);
      return fresh;
    }) as Content;
    // One condition's plugin may sort or shorten its list.
    return Array.isArray(content) ? (content.slice() as Content) : content;
  }
}
