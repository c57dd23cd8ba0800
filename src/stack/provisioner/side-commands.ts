import { EngineUnreachableError } from "../../docker/errors.js";
import { fullTag } from "../../isolation/others.js";
import type { Refusal } from "../../isolation/rule.js";
import { selectMaps } from "../../manifest/walk.js";
import type { PhaseName } from "../../result/schema.js";
import type { RunContext } from "../context.js";
import { readBaseline } from "./baseline.js";
import { resolveCommands, type Source, sourcesOf } from "./commands.js";
import { judgeCommands } from "./prevent.js";

const HELP =
  "a `docker compose` command reads the files as written, with their fixed names. With launch.compose, testenv builds and removes the stack itself, and `service: NAME` beside `run` runs a command in it";

/**
 * Judges the plain Compose commands that are not a provisioner's. They get the run's project name and so look
 * isolated, but `down -v` or `run` still reaches a volume with a fixed name.
 */
export async function judgeSideCommands(context: RunContext, phases: PhaseName[]): Promise<Refusal[]> {
  const sources = phases.flatMap((phase) => (phase === "test" ? testSources(context) : sourcesOf(context, phase)));
  const resolved = await resolveCommands(context, sources, true);
  // A step or an action that names another project means to, and the live watch reports what it does there.
  const commands = resolved.filter(
    ({ at, model }) => model.name === context.place.project || at[1] === "launch" || at[1] === "teardown",
  );
  if (commands.length === 0) return [];
  try {
    const others = await readBaseline(context);
    // Nobody removes what these commands build or pull, so a tag that no container runs may be an earlier run's.
    const inUse = new Set(others.containers.map(({ image }) => fullTag(image)));
    const tags = new Map([...others.tags].filter(([tag]) => inUse.has(tag)));
    const { refusals } = await judgeCommands(context, commands, { ...others, tags });
    return refusals.map((refusal) => ({ ...refusal, help: HELP }));
  } catch (error) {
    if (error instanceof EngineUnreachableError) return [];
    throw error;
  }
}

function testSources({ loaded }: RunContext): Source[] {
  return ["*.*", "*.*.invoke", "*.*.invoke.sequence.*.invoke"]
    .flatMap((pattern) => selectMaps(loaded.manifest, `phases.test.${pattern}`))
    .flatMap(({ value, at }) =>
      typeof value.run === "string" && !value.service ? [{ ...value, run: value.run, at }] : [],
    );
}
