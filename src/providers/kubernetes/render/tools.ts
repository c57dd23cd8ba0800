import type { HostContext } from "../../../context.js";
import { type Blame, Failure } from "../../../errors.js";
import { isMap } from "../../../manifest/field.js";
import { lastLines } from "../../../result/excerpt.js";
import { tellsOfOutage } from "../../../result/outage.js";
import { likelySecrets } from "../../../secrets/likely.js";
import type { KubeObject } from "../objects.js";

/** What rendering needs of a run. `init` renders without one. */
export type RenderContext = Pick<HostContext, "programs" | "environment"> & { workdir: string; signal?: AbortSignal };

export interface Rendered {
  objects: KubeObject[];
  /** The files and folders that they were made from. */
  inputs: string[];
  /** Files that hold no manifest, from `workdir`. */
  skipped?: string[];
}

/** A call of kubectl or helm, and what to say if it fails. */
export interface ToolCall extends Pick<Blame, "at" | "help"> {
  args: string[];
  input?: string;
  env?: Record<string, string>;
  /** Such as "Helm cannot render charts/shop". */
  failure: string;
}

const SHOWN_LINES = 20;
const TIMEOUT_MS = 300_000;

/** Its output. The tool is given no cluster, so that nothing which it renders can come from the live stack. */
export async function runTool(context: RenderContext, file: "kubectl" | "helm", call: ToolCall): Promise<string> {
  const { programs, workdir: cwd, signal } = context;
  const { args, input, failure, at, help } = call;
  const inherited = Object.entries(context.environment()).filter(([name]) => !/^(HELM_KUBE|HELM_DEBUG)/.test(name));
  const env = { ...Object.fromEntries(inherited), ...call.env, KUBECONFIG: "/dev/null" };
  const exit = await programs.capture({ file, args, cwd, env, input, signal, timeoutMs: TIMEOUT_MS });
  if (exit.exitCode === 0) return exit.stdout;
  if (exit.timedOut) throw new Error(`${failure}: it did not end in ${TIMEOUT_MS / 1000} s`);
  const message = `${failure}: ${lastLines(tidied(exit.stderr), SHOWN_LINES)}`;
  throw tellsOfOutage(message) || /connection refused/.test(message)
    ? new Error(message)
    : new Failure(message, { at, help });
}

/**
 * Has kubectl read files, or `-` for the input. Its YAML is not the `yaml` package's: it takes more, and reads
 * `0644` and `on` otherwise.
 */
export async function readObjects(
  context: RenderContext,
  files: string[],
  call: Omit<ToolCall, "args">,
): Promise<KubeObject[]> {
  // The flag's value is a line of CSV.
  const named = files.map((file) => `--filename="${file.replaceAll('"', '""')}"`);
  const args = ["patch", "--local", "--type=merge", "--patch={}", '--output=jsonpath={@}{"\\n"}', ...named];
  const lines = (await runTool(context, "kubectl", { ...call, args })).split("\n").filter(Boolean);
  return lines
    .map((line) => JSON.parse(line))
    .map((it) => ({ apiVersion: "", ...it, metadata: isMap(it.metadata) ? it.metadata : {} }));
}

/** Whether YAML text has more than comments and separators. kubectl fails on one that has not. */
export function hasContent(text: string): boolean {
  return /^[ \t]*(?!---)[^#\s]/m.test(text);
}

/** The tools quote what they cannot read, secrets and all: a whole document, a literal, a value that starts with `*`. */
export function tidied(stderr: string): string {
  const masked = (text: string, name: string, value: string): string =>
    likelySecrets([[name, value]]).length > 0 ? text.replace(`'${value}'`, "[redacted]") : text;
  return stderr
    .replace(/literal sources \[.*invalid literal source (\w*).*, expected/s, "the literal $1 is not in the form")
    .replace(/unknown anchor '([\w-]*\d[\w-]*)'/, (text, value: string) => masked(text, "password", value))
    .replace(/at '([^']*)': '(.*?)' (?:does not|is not)/g, masked)
    .replace(/Object '(\w+)' is missing in '.*/s, (_, key: string) => `a document has no ${key.replace(/^K/, "k")}`)
    .replace(/^(Use --debug flag|# Warning:).*$/gm, "")
    .replace(/^error: /gim, "")
    .trim();
}
