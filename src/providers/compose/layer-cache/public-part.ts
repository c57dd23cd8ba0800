import type { ComposeBuild } from "../../../isolation/model.js";
import { type Instruction, sourcesOf } from "../dockerfile.js";

const VARIABLE = /\$\{?(\w+)(?::-([^}]*))?\}?/g;

/** Each question is answered with why pull requests must not see the thing, or with undefined. */
export interface Privacy {
  argument(name: string): string | undefined;
  /** A glob from the build's context. */
  source(glob: string): string | undefined;
  /** An image, or a named context. */
  image(reference: string): Promise<string | undefined>;
}

export interface PublicPart {
  /** What is left of the Dockerfile. */
  instructions: Instruction[];
  /** The names of its stages that are worth keeping. */
  stages: string[];
  /** Where a stage was cut, and why. */
  leftOut: { instruction: Instruction; why: string }[];
}

interface Stage {
  name: string;
  all: Instruction[];
  /** For each instruction, the earlier stages that it reads. */
  reads: Stage[][];
  /** How many instructions come before the first private one. */
  open: number;
  why?: string;
}

/**
 * Cuts each stage that the target needs at the first instruction that takes something private, and then back to its last
 * RUN, unless `withCopies`: what only copies is quick to do again, and changes with every commit.
 */
export async function publicPart(
  instructions: Instruction[],
  { target, args = {}, withCopies }: Pick<ComposeBuild, "target" | "args"> & { withCopies?: boolean },
  privacy: Privacy,
): Promise<PublicPart> {
  const starts = instructions.flatMap(({ keyword }, index) => (keyword === "FROM" ? index : []));
  const preamble = instructions.slice(0, starts[0]);
  const defaults = preamble.flatMap(({ words }) => words.map((word) => word.split(/=(.*)/s, 2)));
  const values = { ...Object.fromEntries(defaults), ...args };
  const stages: Stage[] = [];
  for (const [index, start] of starts.entries()) {
    const all = instructions.slice(start, starts[index + 1]);
    stages.push(await judge({ name: all[0]?.words[2]?.toLowerCase() ?? `stage-${index}`, all, reads: [], open: 0 }));
  }

  async function judge(stage: Stage): Promise<Stage> {
    for (const instruction of stage.all) {
      const written = referencesOf(instruction);
      const references = written.map((it) => it.replace(VARIABLE, (_, name, or) => values[name] || or || ""));
      const stageOf = (reference: string): Stage | undefined =>
        stages.find(({ name }, index) => name === reference.toLowerCase() || String(index) === reference);
      const read = references.flatMap((reference) => stageOf(reference) ?? []);
      stage.reads.push(read);
      if (stage.why !== undefined) continue;
      const names = written.flatMap((it) => [...it.matchAll(VARIABLE)].map(([, name = ""]) => name));
      const reasons = [
        ...[...names, ...declaredBy(instruction)].map(privacy.argument),
        ...read.map(({ name, why }) => why && `it reads the stage ${name}, where ${why}`),
        ...sourcesOf(instruction).map(privacy.source),
        instruction.flags.some((flag) => /type=(secret|ssh)/.test(flag))
          ? "it mounts a secret or an SSH agent"
          : undefined,
      ];
      for (const reference of references.filter((it) => !stageOf(it) && it !== "scratch"))
        reasons.push(reasons.find(Boolean) ?? (await privacy.image(reference)));
      stage.why = reasons.find(Boolean);
      if (stage.why === undefined) stage.open++;
    }
    return stage;
  }

  const counts = ({ keyword }: Instruction): boolean => (withCopies ? /^(RUN|COPY|ADD)$/ : /^RUN$/).test(keyword);
  const needed = new Set([stages.find(({ name }) => name === target?.toLowerCase()) ?? stages.at(-1)]);
  const lengths = new Map<Stage, number>();
  for (const stage of stages.toReversed()) {
    if (!needed.has(stage)) continue;
    const length = lengths.get(stage) ?? stage.all.slice(0, stage.open).findLastIndex(counts) + 1;
    lengths.set(stage, length);
    for (const read of stage.reads.flat()) needed.add(read);
    for (const read of stage.reads.slice(0, length).flat()) lengths.set(read, read.all.length);
  }
  const kept = (stage: Stage): Instruction[] => stage.all.slice(0, lengths.get(stage) ?? 0);
  return {
    instructions: [
      ...preamble,
      ...stages.flatMap((stage) => [named(kept(stage)[0], stage.name), ...kept(stage).slice(1)]),
    ],
    stages: stages.filter((stage) => kept(stage).some(counts)).map(({ name }) => name),
    leftOut: [...lengths.keys()].toReversed().flatMap(({ all, open, why }) => {
      const instruction = all[open];
      return instruction && why ? { instruction, why } : [];
    }),
  };
}

export function declaredBy({ keyword, words }: Instruction): string[] {
  return keyword === "ARG" ? words.map((word) => word.replace(/=.*/s, "")) : [];
}

function referencesOf({ keyword, flags, words }: Instruction): string[] {
  if (keyword === "FROM") return words.slice(0, 1);
  return flags.flatMap((flag) => /[-,=]from=([^,]+)/.exec(flag)?.[1] ?? []);
}

/** A stage of which nothing is kept stays as an empty one, since stages may be named by their number. */
function named(from: Instruction | undefined, name: string): Instruction {
  const [flags, words] = [from?.flags ?? [], [from?.words[0] ?? "scratch", "AS", name]];
  return { keyword: "FROM", flags, words, text: ["FROM", ...flags, ...words].join(" ") };
}
