import { ok } from "node:assert/strict";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { RunContext } from "../../context.js";
import { loadManifest } from "../../manifest/load.js";
import type { LoadedManifest } from "../../manifest/loaded.js";
import type { ExecRequest, Stack } from "../../providers/provider.js";
import type { PhaseResult, RunResult } from "../../result/schema.js";
import { isFailure } from "../../result/status.js";
import { finish } from "../../run/finish.js";
import { teardown } from "../../run/phases/index.js";
import { type Started, start } from "../../run/start.js";
import { filesOf, type Sample } from "./sample.js";
import type { Trial } from "./trial.js";

export interface Output {
  exitCode: number;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

export function loadSample(trial: Trial, sample: Sample): LoadedManifest {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "testenv-contract-")));
  trial.defer(() => rmSync(dir, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(filesOf(sample, trial.harness))) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return loadManifest(dir);
}

/** One run of a sample, on the same spine as every other run. It is torn down at the end of the scenario. */
export class Specimen {
  readonly context: RunContext;
  private ending: Promise<RunResult> | undefined;

  private constructor(private readonly started: Started) {
    this.context = started.session.context;
  }

  /** Resolves whether or not the stack became ready. */
  static async attempt(trial: Trial, sample: Sample, loaded = loadSample(trial, sample)): Promise<Specimen> {
    const { provider } = trial.harness;
    const options = { providers: { [provider.name]: provider }, env: { ...trial.env, ...sample.env } };
    const specimen = new Specimen(await start(loaded, options, { withStack: true }));
    trial.defer(() => specimen.end());
    return specimen;
  }

  static async launch(trial: Trial, sample: Sample, loaded?: LoadedManifest): Promise<Specimen> {
    const specimen = await Specimen.attempt(trial, sample, loaded);
    ok(specimen.started.ready, `the stack did not start: ${describe(specimen.problem)}`);
    return specimen;
  }

  get stack(): Stack {
    const { stack } = this.started.session;
    ok(stack, "launch gave no stack");
    return stack;
  }

  /** The first phase that did not pass. */
  get problem(): PhaseResult | undefined {
    return this.started.session.phases.list("").find(({ status }) => isFailure(status));
  }

  async exec(service: string, request: ExecRequest): Promise<Output> {
    const output = { stdout: "", stderr: "" };
    const onOutput = (chunk: Buffer, stream: "stdout" | "stderr"): void => {
      output[stream] += chunk;
    };
    const { exitCode, timedOut } = await this.stack.exec(service, { timeoutMs: 60_000, ...request, onOutput });
    return { exitCode, timedOut, ...output };
  }

  /** What the script printed. A script that fails prints nothing of use, which is for the row to judge. */
  async sh(service: string, script: string): Promise<string> {
    return (await this.exec(service, { argv: ["sh", "-c", script] })).stdout.trim();
  }

  /** What the service's published port says to `GET /slot`, at the first try. */
  async ask(service: string): Promise<string> {
    const published = this.stack.layout.services[service]?.ports[0];
    ok(published, `the layout has no port for ${service}`);
    const options = { headers: { connection: "close" }, signal: AbortSignal.timeout(30_000) };
    return (await fetch(`http://${published.host}:${published.port}/slot`, options)).text();
  }

  end(): Promise<RunResult> {
    const { session, provenance } = this.started;
    this.ending ??= teardown(session).then(async () => (await finish(session, { provenance, unrun: "unused" })).result);
    return this.ending;
  }
}

export function describe(phase: PhaseResult | undefined): string {
  if (phase === undefined) return "every phase passed";
  const checks = [...phase.isolationChecks, ...phase.assertions].filter(({ status }) => isFailure(status));
  const reasons = [phase.error, phase.help, ...checks.map(({ detail }) => detail)].filter(Boolean);
  return `${phase.phase} ended in ${phase.status}: ${reasons.join("; ")}`;
}
