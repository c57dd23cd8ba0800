import { existsSync, readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import { type ComposeBuild, literal } from "../../isolation/model.js";

export interface Instruction {
  keyword: string;
  /** Such as `--from=builder`. */
  flags: string[];
  words: string[];
  /** As it is written, with its continued lines and here-documents. */
  text: string;
}

/** Something that a build takes from its context. */
export interface Input {
  /** A glob from the context; `.` for all of it. */
  source: string;
  /** Where it lies in the image, when no later step can have made anything of it. */
  restsAt?: string;
}

export function dockerfilePath({ context = ".", dockerfile = "Dockerfile" }: ComposeBuild): string {
  return resolve(literal(context), literal(dockerfile));
}

export function dockerfileText(build: ComposeBuild): string {
  if (build.dockerfile_inline !== undefined) return literal(build.dockerfile_inline);
  const path = dockerfilePath(build);
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

/** The images that its stages start from. */
export function baseImages(build: ComposeBuild): string[] {
  const all = instructionsOf(build);
  const defaults = all.flatMap(({ keyword, words }) => (keyword === "ARG" ? words.map((it) => it.split("=", 2)) : []));
  const args = { ...Object.fromEntries(defaults), ...build.args };
  const starts = all.filter(({ keyword }) => keyword === "FROM");
  const own = ["scratch", ...starts.map(({ words }) => words[2]), ...Object.keys(build.additional_contexts ?? {})];
  return starts
    .map(({ words: [image = ""] }) =>
      image.replace(/\$\{?(\w+)(?::-([^}]*))?\}?/g, (_, key, or) => args[key] || or || ""),
    )
    .filter((image) => image !== "" && !own.includes(image));
}

/** In doubt, more than it takes. */
export function inputsOf(build: ComposeBuild): Input[] {
  const inputs: Input[] = [];
  /** Those of the present stage that no RUN has followed. */
  let resting: Input[] = [];
  let [stage, workdir]: (string | undefined)[] = [];
  const workdirs = new Map<string | undefined, string | undefined>();
  for (const instruction of instructionsOf(build)) {
    const { keyword, words } = instruction;
    if (keyword === "FROM" && stage !== undefined && stage === build.target) break;
    if (keyword === "FROM" || keyword === "RUN") {
      for (const input of resting) input.restsAt = undefined;
      resting = [];
    }
    if (keyword === "FROM") [stage, workdir] = [words[2], workdirs.get(words[0])];
    if (keyword === "WORKDIR") workdir = inImage(workdir, words[0]);
    if (stage !== undefined) workdirs.set(stage, workdir);
    const isPlaced = keyword !== "RUN" && !words.some((word) => word.includes("$"));
    const restsAt = isPlaced ? inImage(workdir, words.at(-1)) : undefined;
    const taken = sourcesOf(instruction).map((source) => ({ source, restsAt }));
    inputs.push(...taken);
    resting.push(...taken);
  }
  return inputs;
}

/** The lines of its `.dockerignore`. */
export function ignoredBy(build: ComposeBuild): string[] {
  const files = [`${dockerfilePath(build)}.dockerignore`, `${literal(build.context ?? ".")}/.dockerignore`];
  const file = files.find((path) => existsSync(path));
  const lines =
    file === undefined
      ? []
      : readFileSync(file, "utf8")
          .split("\n")
          .map((line) => line.trim());
  return lines
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => (line.startsWith("!") ? `!${relativeGlob(line.slice(1))}` : relativeGlob(line)));
}

export function instructionsOf(build: ComposeBuild): Instruction[] {
  const lines = dockerfileText(build)
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/);
  const isFiller = (line = "x"): boolean => /^\s*(#|$)/.test(line);
  const instructions: Instruction[] = [];
  for (let end = 0; end < lines.length; end++) {
    if (isFiller(lines[end])) continue;
    const start = end;
    while (/\\\s*$/.test(lines[end] ?? "") || isFiller(lines[end])) end++;
    const joined = lines
      .slice(start, end + 1)
      .filter((line) => !isFiller(line))
      .join("\n")
      .replace(/\\\s*\n\s*/g, " ");
    const [, keyword, flags = "", rest = ""] = /^\s*([a-z]+)[ \t]+((?:--\S+\s+)*)(.*)/i.exec(joined) ?? [];
    if (keyword === undefined) continue;
    for (const [, marker] of rest.matchAll(/(?:^|\s)\d*<<-?["']?(\w+)/g))
      end = Math.max(
        end,
        lines.findIndex((line, index) => index > end && line.trim() === marker),
      );
    instructions.push({
      keyword: keyword.toUpperCase(),
      flags: flags.split(/\s+/),
      words: rest.startsWith('["')
        ? [...rest.matchAll(/"([^"]*)"/g)].map(([, word = ""]) => word)
        : rest.replace(/["']/g, "").trim().split(/\s+/),
      text: lines.slice(start, end + 1).join("\n"),
    });
  }
  return instructions;
}

/** The globs that an instruction takes from the build's context. In doubt, all of it. */
export function sourcesOf({ keyword, flags, words }: Instruction): string[] {
  const bound = flags.filter(
    (flag) => flag.startsWith("--mount=") && !/from=|type=(cache|secret|ssh|tmpfs)/.test(flag),
  );
  const isCopy = ["COPY", "ADD"].includes(keyword) && !flags.some((flag) => flag.startsWith("--from="));
  return [
    ...bound.map((mount) => /(?:source|src)=([^,]+)/.exec(mount)?.[1] ?? "."),
    ...(isCopy ? words.slice(0, -1).filter((word) => !/^(<<|https?:)/.test(word)) : []),
  ].map((source) => (source.includes("$") ? "." : relativeGlob(source)));
}

/** Undefined when it depends on a variable, or on the base image's working folder. */
function inImage(workdir: string | undefined, path = "$"): string | undefined {
  if (path.includes("$") || (workdir === undefined && !path.startsWith("/"))) return undefined;
  return posix.resolve(workdir ?? "/", path);
}

export function relativeGlob(glob: string): string {
  return posix.join("/", glob).replace(/^\/|\/$/g, "") || ".";
}
