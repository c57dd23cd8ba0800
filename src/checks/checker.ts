import type { Caller } from "../actions/caller.js";
import { messageOf } from "../errors.js";
import { type CheckedPhase, type IsolationCheckName, isolationChecks } from "../manifest/schema/assertions.js";
import { containersRemaining } from "../platforms/docker/checks/containers.js";
import { EngineUnreachableError } from "../platforms/docker/engine/errors.js";
import { LiveWatch } from "../platforms/docker/live/watch.js";
import type { AssertionResult, Finding, IsolationCheckResult, PhaseName } from "../result/schema.js";
import { checkAssertion, isTwin, TWINS } from "./assertions.js";
import type { CheckContext, RunFacts } from "./context.js";
import { blind, skip } from "./finding.js";
import { ISOLATION_CHECKS } from "./isolation.js";

export type { RunFacts };

/**
 * Answers one run's assertions and isolation checks; none of its functions throws.
 * In teardown the spine asks after the engine's things and the host processes are gone, and before the scratch
 * folder is. An assertion and a check that ask the same thing in one phase share one look.
 */
export interface Checker {
  assertions(phase: PhaseName, seen: RunFacts): Promise<AssertionResult[]>;
  /** All of the phase's checks, or only those named. One that is switched off is a `skip`. */
  isolationChecks(phase: CheckedPhase, seen: RunFacts, only?: string[]): Promise<IsolationCheckResult[]>;
  /** Answers teardown's `containers_remaining` now: after the user's teardown, before release removes what it left. */
  countRemaining(): Promise<void>;
  close(): void;
}

/** Starts watching the engine. The spine calls it before anything runs, and waits for the first snapshot. */
export async function openChecker(caller: Caller): Promise<Checker> {
  const { context } = caller;
  const { phases } = context.loaded.manifest;
  const watch = await context
    .engine()
    .then((engine) => LiveWatch.start(context, engine))
    .catch((cause: unknown) => ({ cause }));
  const early = new Map<object, Finding>();
  const shared = new Map<string, Promise<Finding>>();

  async function answer(check: (look: CheckContext) => Promise<Finding> | Finding, look: Question): Promise<Finding> {
    const { status, detail } = await findingOf(check, { ...look, caller, context, watch: startedWatch });
    return { status, detail: context.redactor.text(detail) };
  }

  function startedWatch(): LiveWatch {
    if (watch instanceof LiveWatch) return watch;
    throw watch.cause;
  }

  function isolationCheck(name: IsolationCheckName, phase: PhaseName, seen: RunFacts): Promise<Finding> {
    const asserted = phases[phase]?.assert?.some((each) => isTwin(each) && TWINS[each.type] === name) ?? false;
    const look = (): Promise<Finding> =>
      answer(ISOLATION_CHECKS[name], { phase, seen, asked: asserted || switchOf(phase, name) === true });
    if (!asserted) return look();
    const finding = shared.get(`${phase} ${name}`) ?? look();
    shared.set(`${phase} ${name}`, finding);
    return finding;
  }

  function switchOf(phase: PhaseName, name: string): boolean | undefined {
    const block = phases[phase] as { isolationChecks?: Record<string, boolean | undefined> } | undefined;
    return block?.isolationChecks?.[name];
  }

  return {
    async assertions(phase, seen) {
      const results: AssertionResult[] = [];
      // In order, since a command may change what the next one sees.
      for (const [index, assertion] of (phases[phase]?.assert ?? []).entries()) {
        const finding = isTwin(assertion)
          ? await isolationCheck(TWINS[assertion.type], phase, seen)
          : (early.get(assertion) ??
            (await answer((look) => checkAssertion(assertion, look), { phase, seen, asked: true })));
        results.push({
          type: assertion.type,
          ...finding,
          source: context.loaded.locate(["phases", phase, "assert", index]),
        });
      }
      return results;
    },

    async isolationChecks(phase, seen, only) {
      // The plan may have told more of the live stack's names. If this fails, the last look says so.
      if (watch instanceof LiveWatch) await watch.widen().catch(() => {});
      const names = Object.keys(isolationChecks[phase]) as IsolationCheckName[];
      const check = async (name: IsolationCheckName): Promise<IsolationCheckResult> => ({
        check: name,
        ...(switchOf(phase, name) === false
          ? skip("switched off in the manifest")
          : await isolationCheck(name, phase, seen)),
      });
      return Promise.all(names.filter((name) => only?.includes(name) ?? true).map(check));
    },

    async countRemaining() {
      for (const assertion of phases.teardown?.assert ?? []) {
        if (assertion.type !== "containers_remaining") continue;
        const question = { phase: "teardown", seen: {}, asked: true } as const;
        early.set(assertion, await answer((look) => containersRemaining(assertion.count, look), question));
      }
    },

    close: () => watch instanceof LiveWatch && watch.close(),
  };
}

type Question = Pick<CheckContext, "phase" | "seen" | "asked">;

async function findingOf(
  check: (look: CheckContext) => Promise<Finding> | Finding,
  look: CheckContext,
): Promise<Finding> {
  try {
    return await check(look);
  } catch (error) {
    const needless = error instanceof EngineUnreachableError && !look.asked && !look.context.ledger.record.docker;
    return needless
      ? skip("no Docker engine answers, and the manifest uses none")
      : blind(`could not look: ${messageOf(error)}`);
  }
}
