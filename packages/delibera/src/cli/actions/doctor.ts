import { type DoctorOptions, doctor } from "../../api/doctor.js";
import { VERSION } from "../../package-root.js";
import { printJson, printLines } from "../print-results.js";
import { type Flags, optionsFrom } from "./study-flags.js";

export async function doctorAction(scenario: string | undefined, flags: Flags<DoctorOptions>): Promise<void> {
  const checks = await doctor(scenario, optionsFrom(flags));
  // Nobody needs every provider, so a bare survey never fails.
  const isSurvey = scenario === undefined && flags.model === undefined;
  const lines = [
    `Delibera ${VERSION} on Node ${process.versions.node}`,
    ...checks.map(({ subject, server, status, detail }) => {
      const shown = isSurvey && status === "failed" ? "not set up" : status;
      return `${shown.padEnd(10)} ${subject}${server ? ` at ${server}` : ""}: ${detail}`;
    }),
    ...(isSurvey ? ["No server was asked. Give a scenario or --model ID to check keys, servers and models."] : []),
  ];
  if (flags.json) printJson({ tables: { checks } });
  else printLines(lines);
  if (!isSurvey && checks.some(({ status }) => status === "failed")) process.exitCode = 2;
}
