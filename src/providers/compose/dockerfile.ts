import { existsSync, readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import { type ComposeBuild, literal } from "../../isolation/model.js";

interface Instruction {
  keyword: string;
  /** Such as `--from=builder`. */
  flags: string[];
  words: string[];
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
  for (const { keyword, flags, words } of instructionsOf(build)) {
    if (keyword === "FROM" && stage !== undefined && stage === build.target) break;
    if (keyword === "FROM" || keyword === "RUN") {
      for (const input of resting) input.restsAt = undefined;
      resting = [];
    }
    if (keyword === "FROM") [stage, workdir] = [words[2], workdirs.get(words[0])];
    if (keyword === "WORKDIR") workdir = inImage(workdir, words[0]);
    if (stage !== undefined) workdirs.set(stage, workdir);
    for (const mount of keyword === "RUN" ? flags.filter((it) => it.startsWith("--mount=")) : []) {
      if (/from=|type=(cache|secret|ssh|tmpfs)/.test(mount)) continue;
      inputs.push({ source: /(?:source|src)=([^,]+)/.exec(mount)?.[1] ?? "." });
    }
    if (!["COPY", "ADD"].includes(keyword) || flags.some((it) => it.startsWith("--from="))) continue;
    const copied = words.slice(0, -1).map((source) => ({ source, restsAt: inImage(workdir, words.at(-1)) }));
    inputs.push(...copied);
    resting.push(...copied);
  }
  return inputs.map((input) =>
    input.source.includes("$") ? { source: "." } : { ...input, source: relativeGlob(input.source) },
  );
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

function instructionsOf(build: ComposeBuild): Instruction[] {
  const text = dockerfileText(build)
    .replace(/^\s*#.*$/gm, "")
    .replace(/\\[ \t\r]*\n\s*/g, " ");
  return [...text.matchAll(/^\s*([a-z]+)[ \t]+((?:--\S+\s+)*)(.*)$/gim)].map(
    ([, keyword = "", flags = "", rest = ""]) => ({
      keyword: keyword.toUpperCase(),
      flags: flags.split(/\s+/),
      words: rest.startsWith('["')
        ? [...rest.matchAll(/"([^"]*)"/g)].map(([, word = ""]) => word)
        : rest.replace(/["']/g, "").trim().split(/\s+/),
    }),
  );
}

/** Undefined when it depends on a variable, or on the base image's working folder. */
function inImage(workdir: string | undefined, path = "$"): string | undefined {
  if (path.includes("$") || (workdir === undefined && !path.startsWith("/"))) return undefined;
  return posix.resolve(workdir ?? "/", path);
}

function relativeGlob(glob: string): string {
  return posix.join("/", glob).replace(/^\/|\/$/g, "") || ".";
}
