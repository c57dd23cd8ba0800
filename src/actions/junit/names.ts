import { distinctNames } from "../../gate/decision/tests.js";
import type { TestResult } from "../../result/schema.js";
import { SCRIPT } from "./dialects.js";
import type { Sources } from "./place.js";
import type { Case } from "./report.js";

/** Class and suite names that runners make up, and that tell no case from another. */
const FILLERS = new Set(["", "test", "pytest"]);

export type Identity = Pick<TestResult, "name" | "plainName" | "formerName" | "file" | "suite" | "project">;

/** `CLASS > NAME`, which namesakes share. */
export function plainNameOf({ suites, attributes }: Case, sources: Sources): string {
  const { classname = "", name = "" } = attributes;
  // node:test keeps the path to a case in nested suites. Most others put it in `classname`.
  const above = FILLERS.has(classname)
    ? suites.map((suite) => suite.name ?? "").filter((suite) => !FILLERS.has(suite))
    : [classname];
  const parts = [...above, name].map((part) => (part.startsWith("/") ? (sources.find(part) ?? part) : part).trim());
  return [...new Set(parts)].filter((part) => part !== "").join(" > ") || "(unnamed)";
}

/**
 * A name of its own for each case, in the order given. Namesakes gain what tells them apart, as in `cart [webkit]`,
 * so that one more of them renames no other. Those that nothing tells apart are numbered.
 */
export function identify(cases: Case[], sources: Sources): Identity[] {
  const identities = cases.map((one) => identityOf(one, sources));
  const namesakes = new Map<string, { identity: Identity; report: string }[]>();
  for (const [index, identity] of identities.entries()) {
    if (!namesakes.has(identity.name)) namesakes.set(identity.name, []);
    namesakes.get(identity.name)?.push({ identity, report: cases[index]?.report ?? "" });
  }
  const former = numbered(identities.map(({ name }) => name));
  for (const group of namesakes.values()) if (group.length > 1) qualify(group);
  return numbered(identities.map(({ name }) => name)).map((name, index) => {
    return { ...identities[index], name, formerName: former[index] === name ? undefined : former[index] };
  });
}

function identityOf(one: Case, sources: Sources): Identity {
  const { file, classname = "", name: title = "" } = one.attributes;
  const name = plainNameOf(one, sources);
  const { name: suite = "", hostname } = one.suites.at(-1) ?? {};
  // pytest names the module that it could not collect, and node:test the file.
  const whole = FILLERS.has(classname) && (one.faults.length > 0 || SCRIPT.test(title)) ? title : "";
  return {
    name,
    file: sources.declaring(file ?? classname) ?? sources.declaring(whole) ?? sources.find(suite),
    suite: FILLERS.has(suite) || name.includes(suite) ? undefined : suite,
    project: hostname === sources.hostname ? undefined : hostname,
  };
}

function qualify(group: { identity: Identity; report: string }[]): void {
  const kinds = (values: unknown[]): number => new Set(values).size;
  const differs = (key: keyof Identity): boolean => kinds(group.map(({ identity }) => identity[key])) > 1;
  // Playwright writes its project as the host's name. Between reports, that may be a container's, new in each run.
  const projects =
    kinds(group.map(({ identity, report }) => `${report} ${identity.project}`)) >
    kinds(group.map(({ report }) => report));
  const place = (["file", "suite"] as const).find(differs);
  for (const { identity } of group) {
    const label = [place && identity[place], projects && identity.project].filter(Boolean).join(", ");
    if (label) Object.assign(identity, { name: `${identity.name} [${label}]`, plainName: identity.name });
  }
}

function numbered(names: string[]): string[] {
  const taken = new Set<string>();
  const distinct = distinctNames(taken);
  return names.map((given) => {
    const name = distinct(given);
    taken.add(name);
    return name;
  });
}
