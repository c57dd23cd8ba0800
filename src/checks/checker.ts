import type { Caller } from "../actions/caller.js";
import type { RunContext } from "../context.js";
import { messageOf, UnreachableError } from "../errors.js";
import { type CheckedPhase, type IsolationCheckName, isolationChecks } from "../manifest/schema/assertions.js";
import type { SharedPlatform } from "../platforms/platform.js";
import type { AssertionResult, Finding, IsolationCheckResult, PhaseName } from "../result/schema.js";
import { CHECK_ALIASES, checkAssertion, isAlias } from "./assertions.js";
import type { Check, PlatformChecks, RunFacts } from "./context.js";
import { couldNotTell, skip } from "./finding.js";
import { ISOLATION_CHECKS } from "./isolation.js";

/** Answers one run's assertions and isolation checks. None of its methods rejects. */
export class Checker {
  /** Answers that were given ahead of time, or that an assertion shares with the check of the same meaning. */
  private readonly answers = new Map<unknown, Promise<Finding>>();

  private constructor(
    private readonly platform: SharedPlatform,
    private readonly platformChecks: PlatformChecks,
    private readonly facts: RunFacts,
  ) {}

  /** Resolves once the live stack is being watched. */
  static async open(context: RunContext, platform: SharedPlatform, facts: RunFacts): Promise<Checker> {
    return new Checker(platform, await platform.watch(context), facts);
  }

  async assertions(phase: PhaseName, caller: Caller): Promise<AssertionResult[]> {
    const { loaded } = caller.context;
    const results: AssertionResult[] = [];
    // In order, since a command may change what the next one sees.
    for (const [index, assertion] of (loaded.manifest.phases[phase]?.assert ?? []).entries()) {
      const finding = await (isAlias(assertion)
        ? this.isolationCheck(CHECK_ALIASES[assertion.type], phase, caller)
        : (this.answers.get(assertion) ?? this.answer((check) => checkAssertion(assertion, check), phase, caller)));
      results.push({ type: assertion.type, ...finding, source: loaded.locate(["phases", phase, "assert", index]) });
    }
    return results;
  }

  /** All of the phase's checks, or only those named. One that is switched off is a `skip`. */
  async isolationChecks(phase: CheckedPhase, caller: Caller, only?: string[]): Promise<IsolationCheckResult[]> {
    // The plan may have told more of the live stack's names. If this fails, teardown's checks say so.
    await this.platformChecks.refresh(caller.context).catch(() => {});
    const names = Object.keys(isolationChecks[phase]) as IsolationCheckName[];
    const check = async (name: IsolationCheckName): Promise<IsolationCheckResult> => ({
      check: name,
      ...(switchOf(caller, phase, name) === false
        ? skip("switched off in the manifest")
        : await this.isolationCheck(name, phase, caller)),
    });
    return Promise.all(names.filter((name) => only?.includes(name) ?? true).map(check));
  }

  /** Answers teardown's `containers_remaining` now: after the user's teardown, before release removes what it left. */
  async countRemaining(caller: Caller): Promise<void> {
    for (const assertion of caller.context.loaded.manifest.phases.teardown?.assert ?? []) {
      if (assertion.type !== "containers_remaining") continue;
      const answer = this.answer((check) => checkAssertion(assertion, check), "teardown", caller);
      this.answers.set(assertion, answer);
      await answer;
    }
  }

  close(): void {
    this.platformChecks.close();
  }

  private isolationCheck(name: IsolationCheckName, phase: PhaseName, caller: Caller): Promise<Finding> {
    const { assert = [] } = caller.context.loaded.manifest.phases[phase] ?? {};
    if (!assert.some((each) => isAlias(each) && CHECK_ALIASES[each.type] === name))
      return this.answer(ISOLATION_CHECKS[name], phase, caller, switchOf(caller, phase, name) === true);
    const answer = this.answers.get(`${phase} ${name}`) ?? this.answer(ISOLATION_CHECKS[name], phase, caller);
    this.answers.set(`${phase} ${name}`, answer);
    return answer;
  }

  private async answer(check: Check, phase: PhaseName, caller: Caller, asked = true): Promise<Finding> {
    const { context } = caller;
    const { facts, platform, platformChecks } = this;
    try {
      const { status, detail } = await check({ caller, context, phase, facts, asked, platform: platformChecks });
      return { status, detail: context.redactor.text(detail) };
    } catch (error) {
      const isClaimed = context.ledger.record.platforms.includes(platform.name);
      if (error instanceof UnreachableError && !asked && !isClaimed) return skip(platform.absent);
      return couldNotTell(context.redactor.text(`could not look: ${messageOf(error)}`));
    }
  }
}

function switchOf({ context }: Caller, phase: PhaseName, name: string): boolean | undefined {
  const block = context.loaded.manifest.phases[phase] as { isolationChecks?: Record<string, boolean> } | undefined;
  return block?.isolationChecks?.[name];
}
