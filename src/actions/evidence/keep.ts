import type { FoundFile } from "../../host/glob.js";
import { type FieldReading, readField } from "../../manifest/field.js";
import { writeJson } from "../../manifest/long-number.js";
import type { Action } from "../../manifest/schema/actions.js";
import { slug } from "../../manifest/slug.js";
import { renderText, type Scope } from "../../manifest/template.js";
import { has } from "../../manifest/walk.js";
import { parseJson, type Reply } from "../reply.js";
import type { ActionRun } from "../sequence.js";
import type { EvidenceStore } from "./store.js";

type Capture = NonNullable<Action["evidence"]>["capture"];

interface Proof {
  bytes: Buffer;
  isJson: boolean;
}

const HIDDEN = "[redacted]";
const LARGEST_JSON = 2 * 1024 * 1024;

/** Keeps what `evidence` asks for. The reply of an action that did not pass is always kept. */
export function keepEvidence(
  store: EvidenceStore,
  action: Action,
  performed: ActionRun,
  scope: Scope,
): string | undefined {
  const { evidence } = action;
  const failed = performed.outcome.status !== "pass";
  if (!evidence && !failed) return undefined;
  const proof = extracted(store, action, performed, scope) ?? captured(performed, evidence ? evidence.capture : "both");
  if (!proof || (!evidence && proof.bytes.length === 0)) return undefined;
  const fallback = `evidence/${fileNameOf(store, action)}.${proof.isJson ? "json" : "txt"}`;
  return store.write(evidence?.saveTo ? renderText(evidence.saveTo, scope) : fallback, proof.bytes, action.name);
}

export async function keepArtifacts(store: EvidenceStore, action: Action, files: FoundFile[]): Promise<string[]> {
  const { journal, loaded } = store.context;
  const stopsGracefully = has(loaded.manifest, "phases.launch.*.stopGrace");
  const hint = stopsGracefully ? ". Files that a service writes on exit belong in teardown.artifacts" : "";
  if (files.length === 0) journal.warn(`no file matches artifacts: ${action.artifacts}${hint}`, action.name);
  const kept: string[] = [];
  for (const { path, name } of files) {
    const copy = await store.copy(`artifacts/${fileNameOf(store, action)}/${name}`, path, action.name);
    if (copy) kept.push(copy);
  }
  return kept;
}

/** A row's name may hold a secret, which could not be told in its slug. */
function fileNameOf({ context }: EvidenceStore, { name }: Action): string {
  return slug(context.redactor.result(name, "name"), 80);
}

function extracted({ context }: EvidenceStore, action: Action, performed: ActionRun, scope: Scope): Proof | undefined {
  const { reply, status } = performed.outcome;
  if (!action.evidence?.extract || !reply) return undefined;
  const reading = readAnyStep(renderText(action.evidence.extract, scope), reply, performed);
  if (!reading.found) {
    if (status === "pass") context.journal.warn(`evidence.extract: ${reading.message}`, action.name);
    return undefined;
  }
  const json = Buffer.from(asJson(context.redactor.value(reading.value)));
  return { bytes: json.subarray(0, LARGEST_JSON), isJson: json.length <= LARGEST_JSON };
}

/** A field of the last reply or, by `step.field`, of an earlier one. */
function readAnyStep(path: string, last: Reply, { secret, trail = [] }: ActionRun): FieldReading {
  const reading = readField(last.value, path);
  if (reading.found) return secret ? { found: true, value: HIDDEN } : reading;
  const step = trail.findLast(({ name }) => path === name || path.startsWith(`${name}.`));
  if (step?.secret) return { found: true, value: HIDDEN };
  return step ? readField(step.reply.value, path.slice(step.name.length + 1)) : reading;
}

function captured({ outcome: { reply }, secret, trail }: ActionRun, capture: Capture): Proof | undefined {
  if (trail && trail.length > 0) {
    const steps = trail.map((step) => [
      step.name,
      step.secret ? HIDDEN : parseJson(bytesOf(step.reply, capture).toString()).value,
    ]);
    return { bytes: Buffer.from(asJson(Object.fromEntries(steps))), isJson: true };
  }
  if (!reply) return undefined;
  const bytes = secret ? Buffer.from(`${HIDDEN}\n`) : bytesOf(reply, capture);
  return { bytes, isJson: !reply.exit && parseJson(bytes.toString()).isJson };
}

function bytesOf({ exit, body, outputs }: Reply, capture: Capture): Buffer {
  const chosen = capture === "stdout" ? [body] : capture === "stderr" && exit ? [exit.stderr] : outputs;
  return Buffer.concat(chosen.map((output) => output.kept()));
}

function asJson(value: unknown): string {
  return `${writeJson(value, 2)}\n`;
}
