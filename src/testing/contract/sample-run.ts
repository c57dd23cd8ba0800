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
import type { Suite } from "./suite.js";

export interface Output {
  exitCode: number;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

export function loadSample(suite: Suite, sample: Sample): LoadedManifest {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "testenv-contract-")));
  suite.defer(() => rmSync(dir, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(filesOf(sample, suite))) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
  return loadManifest(dir, { providers: [suite.harness.provider] });
}

/** One run of a sample, by the same code as every other run. It is torn down at the end of the scenario. */
export class SampleRun {
  readonly context: RunContext;
  private ending: Promise<RunResult> | undefined;

  private constructor(private readonly started: Started) {
    this.context = started.session.context;
  }

  /** Resolves whether or not the stack became ready. */
  static async attempt(suite: Suite, sample: Sample, loaded = loadSample(suite, sample)): Promise<SampleRun> {
    const options = { env: { ...suite.env, ...sample.env } };
    const run = new SampleRun(await start(loaded, options, { withStack: true }));
    suite.defer(() => run.end());
    return run;
  }

  static async launch(suite: Suite, sample: Sample, loaded?: LoadedManifest): Promise<SampleRun> {
    const run = await SampleRun.attempt(suite, sample, loaded);
    ok(run.started.ready, `the stack did not start: ${describe(run.problem)}`);
    suite.launched = true;
    return run;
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
