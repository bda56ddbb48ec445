import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sourceFiles } from "./source-files.mjs";

const FLAGS = ["--enable", "simd", "--runtime", "stub", "--optimizeLevel", "3", "--noAssert"];

async function compile(file) {
  const asc = await import("assemblyscript/asc");
  let binary;
  const { error, stderr } = await asc.main([file, "--outFile", "kernel.wasm", ...FLAGS], {
    writeFile(_, contents) {
      binary = Buffer.from(contents);
    },
  });
  if (error) throw new Error(`${file} does not compile:\n${stderr}`);
  return binary;
}

/**
 * Compiles each WORKSPACE/assembly/NAME.ts, which is AssemblyScript, to WORKSPACE/generated/NAME.js. That exports a
 * function that returns the exports of a new instance. The compiler takes seconds, so only stale files are compiled.
 */
export async function compileKernels() {
  const compiler = JSON.parse(readFileSync("package.json", "utf8")).devDependencies.assemblyscript;
  for (const file of sourceFiles("assembly")) {
    const target = join(dirname(file), "../generated", `${basename(file, ".ts")}.js`);
    const stamp = `// ${hash("sha256", compiler + readFileSync(import.meta.filename) + readFileSync(file))}\n`;
    if (existsSync(target) && readFileSync(target, "utf8").startsWith(stamp)) continue;
    const bytes = `Buffer.from("${(await compile(file)).toString("base64")}", "base64")`;
    const code = `export default () => new WebAssembly.Instance(new WebAssembly.Module(${bytes})).exports;\n`;
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, stamp + code);
  }
}
