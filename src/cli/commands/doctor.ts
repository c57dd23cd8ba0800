import type { Diagnosis } from "../../doctor/diagnosis.js";
import { doctor } from "../../doctor/index.js";
import { type Palette, palette, plain, statusMark } from "../../report/style.js";
import { type Command, printJson } from "../command.js";
import { EXIT } from "../exit.js";
import { wantsColor } from "../progress.js";

export const command: Command<{ profile?: string }> = async ([manifest], { json, profile }) => {
  const checks = await doctor(manifest, profile);
  const worst = (["fail", "error"] as const).find((bad) => checks.some(({ status }) => status === bad)) ?? "pass";
  const paint = palette(wantsColor(process.stdout));
  if (json) printJson({ ok: worst === "pass", checks });
  else process.stdout.write(checks.map((diagnosis) => describe(diagnosis, paint)).join(""));
  return EXIT[worst];
};

const MARGIN = " ".repeat(14);

function describe({ check, status, detail, fix }: Diagnosis, paint: Palette): string {
  const mark = status === "warn" ? paint.yellow("!") : statusMark(status, paint);
  const lines = [detail, ...(fix?.split("\n").map((line) => `fix: ${line}`) ?? [])];
  return `${mark} ${check.padEnd(12)}${plain(lines.join("\n")).replaceAll("\n", `\n${MARGIN}`)}\n`;
}
