import { InputError } from "@delibera/core";
import Papa from "papaparse";
import { PLAIN_NUMBER } from "../column.js";
import { checkLimit } from "../limits.js";
import { cleanText, fileError } from "../read-text.js";
import { EdgeSet } from "./edge-set.js";
import { type GraphFile, lacksHeader, SOURCES, TARGETS } from "./graph-file.js";

/** How the opening comments of SNAP, KONECT and Matrix Market files say which way the edges run. */
const SAYS_UNDIRECTED = /^#\s*undirected\b|^%\s*sym\b|^%+MatrixMarket.*\ssymmetric/im;
const SAYS_DIRECTED = /^#\s*directed\b(?!.*unordered pair)|^%\s*asym\b/im;
const SAYS_BIPARTITE = /^%\s*bip\b/im;
const COLUMN_NAME = new RegExp(`^(${[...SOURCES, ...TARGETS].join("|")}|src|dst|node|id)(_?node)?(_?id)?_?[12]?$`, "i");
const TARGET_NAME = new RegExp(`^(${TARGETS.join("|")}|dst)(?![a-z])|^tonode`, "i");
/** Seconds since 1970, from 1973 on. Temporal networks have them in the third column. */
const SMALLEST_TIME = 1e8;
const FORM = "Give a source, a target and, if you like, a weight on each line.";

/** A line is split when it is read, since the cells of all lines would take many times the size of the file. */
interface Line {
  content: string;
  line: number;
}

const isNumber = (cell: string): boolean => PLAIN_NUMBER.test(cell);

function splitCells(text: string): string[] {
  const separator = text.includes("\t")
    ? "\t"
    : /^("[^"]*"|[^\s,;"]+)\s+[^\s,;]/.test(text)
      ? " "
      : text.includes(";")
        ? ";"
        : ",";
  const cells = text.includes('"')
    ? Papa.parse<string[]>(text, { delimiter: separator }).data[0]
    : text.split(separator);
  const trimmed = cells.map((cell) => cell.trim());
  // Columns may be aligned with several spaces or tabs.
  return separator.trim() ? trimmed : trimmed.filter(Boolean);
}

/** networkx ends a line with the edge's attributes, as Python prints a dictionary. */
function cellsOf(content: string): string[] {
  const brace = content.indexOf("{");
  const cells = splitCells((brace < 0 ? content.replace(/\s#.*/, "") : content.slice(0, brace)).trim());
  while (cells.at(-1) === "") cells.pop();
  if (brace < 0) return cells;
  return [...cells, /['"]weight['"]:\s*(?:np\.\w+\()?([^,)}]*)/.exec(content)?.[1].trim() ?? "1"];
}

/** pandas and NumPy write node 12 as 12.0 or 1.2e+01 when the weights beside it have decimals. */
function nodeName(cell = ""): string {
  return cell.includes(".") && isNumber(cell) && Number.isSafeInteger(Number(cell)) ? String(Number(cell)) : cell;
}

function splitLines(path: string, text: string): { comments: string[]; lines: Line[] } {
  checkLimit("textBytes", text.length, `${path} has`);
  const comments: string[] = [];
  const lines: Line[] = [];
  const written = text.trimEnd().split("\n");
  checkLimit("lines of edges", written.length, `${path} has`);
  for (const [index, whole] of written.entries()) {
    const content = cleanText(whole);
    if (!/^("?[#%]|\/\/|[,;\s]*$)/.test(content)) lines.push({ content, line: index + 1 });
    else if (content && lines.length === 0) comments.push(content.replaceAll('"', ""));
  }
  if (lines.length === 0) throw new InputError(`${path} holds no edges.`);
  return { comments, lines };
}

/** Removes a header from the lines, and returns the columns' names from it or from the last comment. */
function takeHeader(path: string, lines: Line[], comments: string[]): string[] {
  const cells = cellsOf(lines[0].content);
  const namesColumns = (names: string[]): boolean => names.slice(0, 2).every((name) => COLUMN_NAME.test(name));
  const isNumbered =
    !isNumber(cells[0]) &&
    lines.length > 1 &&
    lines.every(({ content }, index) => index === 0 || isNumber(cellsOf(content)[0]));
  const isHeader = isNumbered ? !cells.some(isNumber) : namesColumns(cells) && !/\d/.test(cells[0]);
  if (!isNumbered && !isHeader && !isNumber(cells[0]) && /\.[ct]sv$/i.test(path)) throw lacksHeader(path, cells);
  const commented = cellsOf(comments.at(-1)?.replace(/^[#%/\s]+/, "") ?? "");
  const names = isHeader ? cells : namesColumns(commented) ? commented : [];
  if (TARGET_NAME.test(names[0] ?? ""))
    throw new InputError(
      `${path} has the target before the source. Swap the columns, or save it as CSV with a header.`,
    );
  if (isHeader) lines.shift();
  return names;
}

/** A Matrix Market file opens with its size. */
function takeMatrixSize(path: string, lines: Line[]): number {
  const { content, line } = lines.shift() as Line;
  const [rows, columns, entries] = cellsOf(content).map(Number);
  if (rows !== columns || entries !== lines.length)
    throw fileError(path, line, `expected the size of a square matrix with the ${lines.length} entries that follow.`);
  checkLimit("agents", rows, `${path} has`);
  return rows;
}

/** Three columns may be something other than weighted edges. */
function checkWeights(path: string, lines: Line[], name = "weight"): void {
  const rows = lines.slice(0, 3).map(({ content }) => cellsOf(content));
  if (rows[0].length < 3) return;
  const isSquare = lines.length === 3 && rows.every((cells) => cells.every(isNumber));
  const nodes = new Set(rows.flatMap((cells) => cells.slice(0, 2)));
  const hasNoDiagonal = isSquare && rows.every((cells, row) => Number(cells[row]) === 0);
  if (hasNoDiagonal || (isSquare && (nodes.size < 3 || [...nodes].some((node) => Number(node) % 1 !== 0))))
    throw new InputError(
      `${path} looks like an adjacency matrix. ${FORM} If it has those, add the header source,target,weight.`,
    );
  const areTimes = lines.every(({ content }) => Number(cellsOf(content)[2]) >= SMALLEST_TIME);
  if (areTimes || !/^(w|weights?)$/i.test(name)) {
    const holds = areTimes ? "seems to hold times" : `is "${name}"`;
    throw fileError(path, lines[0].line, `the third column ${holds}. Remove it, or name it weight in a header.`);
  }
}

/** Reads an edge on each line, with comments: the form of SNAP, KONECT, Matrix Market and networkx's `write_edgelist`. */
export function readEdgeLines(path: string, text: string): GraphFile {
  const { comments, lines } = splitLines(path, text);
  const opening = comments.join("\n");
  if (SAYS_BIPARTITE.test(opening))
    throw new InputError(`${path} is bipartite, and numbers each side from 1. Give every node a name of its own.`);
  const matrixSize = /^%+MatrixMarket/i.test(opening) ? takeMatrixSize(path, lines) : undefined;
  if (lines.length > 0 && matrixSize === undefined) {
    const names = takeHeader(path, lines, comments);
    if (lines.length > 0) checkWeights(path, lines, names[2]);
  }
  if (lines.length === 0) throw new InputError(`${path} holds no edges.`);

  const isUndirected = SAYS_UNDIRECTED.test(opening);
  const found = new EdgeSet(({ source, target, weight, line }, earlier) => {
    if (earlier.weight !== weight)
      throw fileError(
        path,
        line as number,
        `line ${earlier.line} gives the edge from ${source} to ${target} another weight.`,
      );
  });
  // A matrix numbers its nodes from 1, and has those without an edge too.
  for (let node = 1; node <= (matrixSize ?? 0); node++) found.addNode(String(node));
  const [first] = lines;
  const width = cellsOf(first.content).length;
  for (const { content, line } of lines) {
    const cells = cellsOf(content);
    const [source, target, written] = [nodeName(cells[0]), nodeName(cells[1]), cells[2] ?? "1"];
    if (!source || !target || cells.length > 3) throw fileError(path, line, `this line is no edge. ${FORM}`);
    if (cells.length !== width)
      throw fileError(path, line, `this line has ${cells.length} cells, and line ${first.line} has ${width}. ${FORM}`);
    const weight = isNumber(written) ? Number(written) : Number.NaN;
    if (!(weight >= 0 && Number.isFinite(weight)))
      throw fileError(path, line, `the weight "${written}" is not a number of 0 or more. ${FORM}`);
    found.add({ source, target, weight, line }, isUndirected);
    if (matrixSize !== undefined && found.nodeCount > matrixSize)
      throw fileError(path, line, "this entry lies outside the matrix.");
  }

  const { edges } = found;
  const nodes = found.nodes();
  const showsDirection = SAYS_DIRECTED.test(opening) || found.hasMutualPair();
  return {
    nodes,
    edges,
    statesDirection: false,
    digestContent: () => [nodes.size, edges.map(({ source, target, weight }) => [source, target, weight])],
    directionNote: showsDirection
      ? undefined
      : `${path} does not say whether it is directed, so each edge runs one way: its second node hears its first.`,
  };
}
