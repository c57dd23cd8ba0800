import { Document, isCollection } from "yaml";
import type { Refusal } from "../isolation/outcome.js";
import type { Action } from "../manifest/schema/actions.js";
import { schemaUrl } from "../manifest/schema/url.js";
import type { Discovered } from "../providers/provider.js";
import { type Judged, NONE_FAILED } from "./checks.js";
import { describeOff, type Profiles } from "./profiles.js";

export interface Draft {
  repo: string;
  files: string[] | undefined;
  envFiles?: string[];
  profiles?: Profiles;
  secrets: string[];
  services: Judged[];
  refusals: Refusal[];
  suites?: Action[];
  /** In place of compose files. */
  discovered?: Discovered & { provider: string };
}

/** The text of a first manifest. */
export function manifestText(draft: Draft): string {
  const { repo, secrets, services, refusals, suites = [], discovered } = draft;
  const noneFailed = discovered ? { ...NONE_FAILED, invoke: { run: discovered.fallback } } : NONE_FAILED;
  const fallback = services.some(({ action }) => action) ? [] : actionLines(noneFailed);
  const jobs = services.filter(({ job }) => job).map(({ service }) => service);
  const actions = services.flatMap(({ service, comment, action }) => [
    `# ${service}: ${comment}`,
    ...(action ? actionLines(action) : []),
  ]);
  return [
    `# yaml-language-server: $schema=${schemaUrl("manifest")}`,
    "apiVersion: testenv/v1",
    `repo: ${inline(repo)}`,
    ...(secrets.length > 0
      ? ["requires:", `  secrets: ${inline(secrets)} # must be set, and are redacted everywhere`]
      : []),
    "phases:",
    "  launch:",
    ...indent(4, discovered ? discoveredLines(discovered, refusals) : composeLines(draft)),
    ...(!discovered && services.some(({ job, awaited }) => job || awaited)
      ? ["    checkpoint: true # keeps what the one-shots made, and skips them while their inputs are the same"]
      : []),
    ...(jobs.length > 0
      ? ["  await_ready:", `    jobs: ${inline(jobs)} # the tests begin when these have exited 0`]
      : []),
    "  test:",
    "    policy: run-all",
    "    actions:",
    ...indent(6, [...actions, ...fallback, ...suites.flatMap(suiteLines)]),
    "",
  ].join("\n");
}

function composeLines({ files, envFiles = [], profiles, refusals }: Draft): string[] {
  const about = [
    "# Each run gets its own ports, names, volumes and networks. `testenv plan` shows how.",
    ...(profiles?.off.size ? [`# Profiles that are off: ${describeOff(profiles.off).replace(/\s+/g, " ")}.`] : []),
  ];
  const named = files?.length === 1 ? files[0] : files;
  const shares = shareLines(refusals);
  const binds = refusals.flatMap(({ bind }) => (bind ? [`  ${JSON.stringify(bind)}: empty`] : []));
  if (envFiles.length + shares.length + binds.length === 0 && !profiles?.chosen)
    return [...about, `compose: ${inline(named ?? true)}`];
  const bindsAbout =
    "# Git does not track these, so they start empty. Write `copy` for one that holds code or settings.";
  const sharesAbout = [
    "# These cannot be isolated, so the run is refused. Uncomment what you accept,",
    "# or start only the other services with `services: [NAME]`.",
    "# share:",
  ];
  const choice = [
    ...(named ? [`files: ${inline(named)}`] : []),
    ...(profiles?.chosen ? [`profiles: ${inline([profiles.chosen])}`] : []),
    ...(envFiles.length > 0 ? [`envFile: ${inline(envFiles.length === 1 ? envFiles[0] : envFiles)}`] : []),
    ...(binds.length > 0 ? [bindsAbout, "binds:", ...binds] : []),
    ...(shares.length > 0 ? [...sharesAbout, ...shares] : []),
  ];
  return [...about, "compose:", ...indent(2, choice)];
}

function discoveredLines(
  { provider, about, settings }: NonNullable<Draft["discovered"]>,
  refusals: Refusal[],
): string[] {
  const shares = shareLines(refusals);
  const sharesAbout = ["# These cannot be isolated, so the run is refused. Uncomment what you accept.", "# share:"];
  const keys = Object.entries(settings).map(([key, value]) => `${key}: ${inline(value)}`);
  return [
    `# ${about}`,
    `${provider}:`,
    ...indent(2, [...keys, ...(shares.length > 0 ? [...sharesAbout, ...shares] : [])]),
  ];
}

function shareLines(refusals: Refusal[]): string[] {
  return refusals.flatMap(({ share, message }) =>
    share ? [`#   - ${inline(share)} # ${message.replace(/\s+/g, " ")}`] : [],
  );
}

function actionLines({ name, invoke, expect }: Action): string[] {
  return [`- name: ${inline(name)}`, `  invoke: ${inline(invoke)}`, ...(expect ? [`  expect: ${inline(expect)}`] : [])];
}

/** Commented out, since nothing says that the runner is installed where testenv runs. */
function suiteLines(suite: Action): string[] {
  const needs = suite.name === "jest" ? " It needs the package jest-junit." : "";
  const lines = [...actionLines(suite), `  junit: ${inline(suite.junit)}`, `  rerun: ${inline(suite.rerun)}`];
  return [`Uncomment this to gate on each case of your ${suite.name} suite.${needs}`, ...lines].map(
    (line) => `# ${line}`,
  );
}

/** Any value as one line of YAML. */
export function inline(value: unknown): string {
  const document = new Document(value);
  if (isCollection(document.contents)) document.contents.flow = true;
  const text = document.toString({ lineWidth: 0, flowCollectionPadding: true }).trimEnd();
  return text.includes("\n") ? JSON.stringify(value) : text;
}

function indent(spaces: number, lines: string[]): string[] {
  return lines.map((line) => " ".repeat(spaces) + line);
}
