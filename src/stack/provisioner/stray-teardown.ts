import { resolve } from "node:path";
import { readSmallFile } from "../../host/files.js";
import { COMPOSE_PROJECT, SLOT_LABEL } from "../../isolation/labels.js";
import type { Others } from "../../isolation/others.js";
import type { RunContext } from "../context.js";
import { startedHere } from "./attribution.js";
import { sourcesOf } from "./commands.js";

const LARGEST_SCRIPT = 1024 * 1024;
const TASK_FILES = new Map(Object.entries({ make: "Makefile", just: "justfile", npm: "package.json" }));

/**
 * For a launch that made nothing on the engine. A silent `up` on the live project looks just like that, as does
 * a failed build, and a teardown script that calls Docker would then have only live things to remove.
 */
export function mayRemoveLive(context: RunContext, before: Others): boolean {
  // A stack that is down has only its volumes, and those do not say where it was started.
  const isNear =
    before.containers.some(({ labels }) => startedHere(labels, context.place)) ||
    before.volumes.some(({ labels }) => labels[COMPOSE_PROJECT] && !labels[SLOT_LABEL]);
  return isNear && teardownScriptCallsDocker(context);
}

/** Whether a teardown command runs a file or a task that calls Docker, in ways that cannot be judged beforehand. */
export function teardownScriptCallsDocker(context: RunContext): boolean {
  return sourcesOf(context, "teardown").some(({ run, cwd = "" }) => {
    const words = run
      .replace(/\{(src|workdir)\}/g, (_, name: "src" | "workdir") => context.place[name])
      .split(/[\s;&|"']+/);
    return words.some((word) => callsDocker(resolve(context.place.workdir, cwd, TASK_FILES.get(word) ?? word)));
  });
}

function callsDocker(path: string): boolean {
  return /\bdocker[- ]+(compose|rm|stop|kill|volume)\b/.test(readSmallFile(path, LARGEST_SCRIPT)?.toString() ?? "");
}
