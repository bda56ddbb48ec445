import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sourceFiles } from "./source-files.mjs";

const FLAGS = ["--enable", "simd", "--runtime", "stub", "--optimizeLevel", "3", "--noAssert", "--importMemory"];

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

// A kernel that needs more memory takes a new instance. Growing would detach a buffer, after which V8 checks for that at
// every access to any typed array, and loops over them take twice as long for the rest of the process.
const moduleOf = (binary) => `let compiled;
export default (bytes) => {
  compiled ??= new WebAssembly.Module(Buffer.from("${binary.toString("base64")}", "base64"));
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / 65536) });
  return new WebAssembly.Instance(compiled, { env: { memory } }).exports;
};
`;

/**
 * Compiles each WORKSPACE/assembly/NAME.ts, which is AssemblyScript, to WORKSPACE/generated/NAME.js. That exports a
 * function that returns the exports of a new instance with so many bytes of memory. The compiler takes seconds, so only
 * stale files are compiled.
 */
export async function compileKernels() {
  const compiler = JSON.parse(readFileSync("package.json", "utf8")).devDependencies.assemblyscript;
  for (const file of sourceFiles("assembly")) {
    const target = join(dirname(file), "../generated", `${basename(file, ".ts")}.js`);
    const stamp = `// ${hash("sha256", compiler + readFileSync(import.meta.filename) + readFileSync(file))}\n`;
    if (existsSync(target) && readFileSync(target, "utf8").startsWith(stamp)) continue;
    const code = moduleOf(await compile(file));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, stamp + code);
  }
}
