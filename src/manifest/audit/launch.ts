import { type Findings, listed } from "../loader/findings.js";
import { portKey } from "../placeholder.js";
import { has, keysAt, selectMaps, selectTexts } from "../walk.js";

const HOST_RULE = /^(\*\.)?(\[[\da-f:.]+\]|[\p{L}\p{M}\p{N}_.-]+)(:\d{1,5})?$/iu;

/** Whether the services have names that only the run will know. */
export function launchesContainers(manifest: unknown): boolean {
  const uses = (key: string): boolean => has(manifest, `phases.launch.${key}`);
  // Steps alone are a provisioner. Beside another provider they only prepare.
  return uses("compose") || uses("provisioner") || (uses("steps") && !uses("processes"));
}

export function auditLaunch(manifest: unknown, findings: Findings): void {
  for (const { value: launch, at } of selectMaps(manifest, "phases.launch")) {
    const own = ["compose", "processes"].filter((key) => key in launch);
    if (own.length > 0 && "provisioner" in launch) {
      const message = `cannot stand beside ${listed(own, "and")}: they are different ways to launch; keep one`;
      findings.error("conflict", [...at, "provisioner"], message);
    }
    for (const key of ["egress", "hardening"]) {
      if (!(key in launch) || "compose" in launch) continue;
      findings.error("conflict", [...at, key], "needs launch.compose: no other provider can enforce it");
    }
  }
  for (const pattern of ["allow.*", "credentials.*.hosts.*"]) {
    for (const { value, at } of selectTexts(manifest, `phases.launch.egress.${pattern}`)) {
      if (value.includes("{") || HOST_RULE.test(value)) continue;
      findings.error(
        "invalid_value",
        at,
        `must be HOST, HOST:PORT or *.DOMAIN, with no scheme or path, but is "${value}"`,
      );
    }
  }
  auditProcessNames(manifest, findings);
}

function auditProcessNames(manifest: unknown, findings: Findings): void {
  const byKey = new Map<string, string>();
  for (const name of keysAt(manifest, "phases.launch.processes")) {
    const [at, twin] = [["phases", "launch", "processes", name], byKey.get(portKey(name))];
    if (!/^[A-Za-z0-9_][\w.-]*$/.test(name)) {
      findings.error(
        "invalid_value",
        at,
        "a process's name may hold only letters, digits, dots, dashes and underscores",
      );
    } else if (twin) findings.error("duplicate", at, `would share {${portKey(name)}_port} with "${twin}"; rename one`);
    byKey.set(portKey(name), name);
  }
}
