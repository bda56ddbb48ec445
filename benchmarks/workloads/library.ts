// One call of the library. Usage: library.js FUNCTION SOURCE OPTIONS_AS_JSON
import { analyze, exportStudy, plan, report, run } from "delibera";

const FUNCTIONS = { analyze, export: exportStudy, plan, report, run };
const [name, source, options] = process.argv.slice(2);
await FUNCTIONS[name as keyof typeof FUNCTIONS](source, JSON.parse(options));
