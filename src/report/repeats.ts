import type { Finding } from "./findings.js";

/** For failures that are read one after another: each says a thing once, and a log goes on where it left off. */
export function withoutRepeats(findings: Finding[]): Finding[] {
  const shown = new Map<string, string[]>();
  return findings.map((finding) => {
    const logs = finding.logs.flatMap(({ service, text }, index) => {
      const lines = text.trimEnd().split("\n");
      const repeated = overlap(shown.get(service) ?? [], lines);
      shown.set(service, lines);
      if (index > 0 && repeated === lines.length) return [];
      return [{ service, text: repeated === 0 ? text : ["(as above)", ...lines.slice(repeated)].join("\n") }];
    });
    return { ...finding, reason: restOfReason(finding), logs };
  });
}

/** What the reason adds to `expected` and `actual`, such as the step's name. */
function restOfReason({ reason, expected, actual }: Finding): string | undefined {
  if (reason === undefined || typeof expected !== "string" || typeof actual !== "string") return reason;
  const got = actual.split("\n");
  const pairs = expected.split("\n").map((wanted, index) => `expected ${wanted}, got ${got[index]}`);
  const repeat = [pairs.join("; "), actual].find((text) => text !== "" && reason.endsWith(text));
  return repeat === undefined ? reason : reason.slice(0, -repeat.length).trimEnd() || undefined;
}

/** How many lines end `earlier` and start `later`. */
function overlap(earlier: string[], later: string[]): number {
  const start = earlier.findIndex((_, from) => earlier.slice(from).every((line, index) => line === later[index]));
  return start < 0 ? 0 : earlier.length - start;
}
