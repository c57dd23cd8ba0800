import { appendFileSync } from "node:fs";
import { setOutput } from "@actions/core";

export const OUTPUTS = ["verdict", "decision", "result-path", "regressions", "artifact-id"] as const;

export function setOutputs(outputs: { [Name in (typeof OUTPUTS)[number]]?: string | number }): void {
  for (const name of OUTPUTS) setOutput(name, outputs[name] ?? "");
}

export function writeSummary(markdown: string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (file) appendFileSync(file, markdown);
}
