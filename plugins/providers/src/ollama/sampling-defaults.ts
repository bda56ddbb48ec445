import type { ShowResponse } from "ollama";

/** Ollama 0.24's own values, for a model whose Modelfile sets none. */
const SERVER_DEFAULTS = { temperature: 0.8, top_k: 40, top_p: 0.9, repeat_penalty: 1.1 };
const SAMPLING_LINE = /^(temperature|top_k|top_p|min_p|typical_p|\w+_penalty) +(-?[\d.]+) *$/gm;

/** The sampling values that the server uses for those that `sent` leaves out. */
export function samplingDefaults({ parameters = "" }: Partial<ShowResponse>, sent: object): Record<string, number> {
  const modelfile = [...parameters.matchAll(SAMPLING_LINE)].map(([, name, value]) => [name, Number(value)]);
  const values: Record<string, number> = { ...SERVER_DEFAULTS, ...Object.fromEntries(modelfile) };
  for (const [name, value] of Object.entries(sent)) if (value !== undefined && value !== null) delete values[name];
  return values;
}
