import type { Others } from "../../isolation/others.js";
import type { Refusal } from "../../isolation/rule.js";
import { Failure } from "../../manifest/problem.js";
import type { RunContext } from "../context.js";
import type { Stack } from "../provider.js";
import { surveyAftermath } from "./aftermath.js";
import { type ResolvedCommand, resolveCommands, sourcesOf } from "./commands.js";
import { isAccepted, wayOut } from "./policy.js";
import { judgeCommands } from "./prevent.js";
import { AT_PROVISIONER, type Report, readReport } from "./report.js";
import { runProvisioner } from "./run.js";
import { openStack } from "./stack.js";
import { mayRemoveLive } from "./stray-teardown.js";

/** Runs the launch's commands as written, and lets the user's teardown run only while nothing is seen to be shared. */
export class Launch {
  private project: string | undefined;
  private report: Report = {};

  /** `before` is undefined when no engine answers. */
  constructor(
    private readonly context: RunContext,
    private readonly before: Others | undefined,
    private commands: ResolvedCommand[],
    private shares: boolean,
  ) {}

  async steps(run: () => Promise<void>): Promise<void> {
    const { steps, provisioner } = this.context.loaded.manifest.phases.launch ?? {};
    if (steps === undefined) return;
    await run().finally(() => this.judge());
    // The steps may have written the files that the provisioner reads.
    if (provisioner !== undefined) await this.prevent("launch");
  }

  async start(): Promise<Stack> {
    const { provisioner } = this.context.loaded.manifest.phases.launch ?? {};
    if (provisioner !== undefined) {
      this.allowTeardown(false);
      let output = "";
      try {
        const ran = await runProvisioner(this.context, provisioner);
        output = ran.output;
        this.report = readReport(ran.stdout);
        if (ran.failure) throw ran.failure;
      } finally {
        await this.judge(output);
      }
    }
    return this.open();
  }

  /** Notes where a launch that failed left its containers, for their logs and for --keep. */
  async salvage(error: unknown): Promise<never> {
    if (this.project !== undefined && !this.context.signal.aborted) {
      const stack = await this.open();
      stack.detach();
      this.context.ledger.update((record) => Object.assign(record, { layout: stack.layout }));
    }
    throw error;
  }

  private open(): Promise<Stack> {
    return openStack(this.context, this.project, this.report, this.commands);
  }

  private async judge(output?: string): Promise<void> {
    const { context, before, commands, report } = this;
    // The teardown's placeholders follow the report, even when the launch went on to fail.
    context.ledger.update((record) => {
      if (report.reported)
        record.layout = {
          services: {},
          ...report,
          ports: { ...Object.fromEntries(context.namedPorts), ...report.ports },
        };
    });
    if (before !== undefined) {
      const { project, overlaps } = await surveyAftermath(context, {
        before,
        commands,
        reported: report.reported?.project,
        output,
      });
      this.shares ||= overlaps.length > 0;
      const refused = overlaps.filter((overlap) => !isAccepted(context, overlap));
      this.project = refused.some(({ rule }) => rule === "project") ? undefined : project;
      const at = output === undefined ? ["phases", "launch", "steps"] : AT_PROVISIONER;
      refuse(
        refused.map((it) => ({
          ...it,
          message: `the launch went on to ${it.deed}. ${it.why}`.trim(),
          help: wayOut(it),
          at,
        })),
      );
      if (!context.signal.aborted && (report.reported || commands.every(({ at }) => at[1] !== "teardown")))
        await this.prevent("teardown");
    }
    const madeNothing = this.project === undefined && context.ledger.record.made.containers.length === 0;
    this.allowTeardown(!this.shares && !(before && madeNothing && mayRemoveLive(context, before)));
  }

  /** Resolves a phase's plain commands again, now that their files and placeholders are final. */
  private async prevent(phase: "launch" | "teardown"): Promise<void> {
    const { context, before } = this;
    if (before === undefined) return;
    const sources = sourcesOf(context, phase).filter(({ at }) => phase === "teardown" || at[2] === "provisioner");
    const commands = await resolveCommands(context, sources, true);
    const { refusals, shares } = await judgeCommands(context, commands, before);
    this.shares ||= shares;
    if (refusals.length > 0) this.allowTeardown(false);
    refuse(refusals);
    this.commands = [...this.commands, ...commands];
  }

  private allowTeardown(teardownAllowed: boolean): void {
    this.context.ledger.update((record) => Object.assign(record, { teardownAllowed }));
  }
}

function refuse(refusals: Refusal[]): void {
  const [first] = refusals;
  if (first) throw new Failure(refusals.map(({ message }) => message).join("\n"), { at: first.at, help: first.help });
}
