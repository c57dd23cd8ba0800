import { Failure, messageOf } from "../errors.js";
import { type ComposeModel, literal } from "../isolation/model.js";
import type { LoadedManifest } from "../manifest/loaded.js";
import type { Engine } from "../platforms/docker/engine/engine.js";
import { unlessMissing } from "../platforms/docker/engine/errors.js";
import { dockerPlatform } from "../platforms/docker/index.js";
import { describeClues, livePart, liveProjects } from "../platforms/docker/live/projects.js";
import { takeSnapshot } from "../platforms/docker/live/take-snapshot.js";
import type { LiveStack } from "../platforms/live.js";
import type { Refusal } from "../providers/provider.js";
import { withPlan } from "../run/plan.js";
import { type Diagnosis, skipped } from "./diagnosis.js";

interface Planned {
  diagnosis: Diagnosis;
  hostCommands?: string[];
  model?: ComposeModel;
  ownProjects?: string[];
  live?: LiveStack;
}

/** Whether the stack can be isolated, which images it lacks, and the live stack beside it. */
export async function checkStack(
  loaded: LoadedManifest | undefined,
  profile: string,
  engine: Engine | undefined,
): Promise<Diagnosis[]> {
  if (!loaded || !engine) {
    const why = !loaded
      ? "there is no valid manifest"
      : (await dockerPlatform.isRequired(loaded))
        ? "no engine answers"
        : "the manifest uses no Docker";
    return ["stack", "images", "live stack", "commands"].map((check) => skipped(check, why));
  }
  const { diagnosis, model, ownProjects = [], hostCommands } = await plan(loaded, profile);
  return [
    diagnosis,
    ...(await Promise.all([checkImages(engine, model), checkLive(engine, loaded, ownProjects)])),
    describeGuards(hostCommands),
  ];
}

/** The same, from what any platform tells. */
export async function checkPlannedStack(loaded: LoadedManifest, profile: string): Promise<Diagnosis[]> {
  const { diagnosis, live, hostCommands } = await plan(loaded, profile);
  return [diagnosis, describeLive(live, loaded), describeGuards(hostCommands)];
}

function describeLive(live: LiveStack | undefined, { manifest }: LoadedManifest): Diagnosis {
  const check = "live stack";
  if (live === undefined) return skipped(check, "the stack could not be planned");
  if (live.allProjects.length > 0)
    return { check, status: "pass", detail: `${live.allProjects.join(", ")} will be watched` };
  const detail = "none was found where this user may look";
  if (manifest.live === undefined) return { check, status: "pass", detail };
  return {
    check,
    status: manifest.live.required ? "fail" : "warn",
    detail,
    fix: "start it, or say under `live` where it is",
  };
}

function describeGuards(phrases: string[] | undefined): Diagnosis {
  const check = "commands";
  if (phrases === undefined) return skipped(check, "the stack could not be planned");
  return { check, status: "pass", detail: phrases.join("\n") || "there is nothing to guard" };
}

async function plan(loaded: LoadedManifest, profile: string): Promise<Planned> {
  const check = "stack";
  const { launch, setup } = loaded.manifest.phases;
  // A parameter's value comes with the run, and any will do for a look.
  const required = Object.entries(loaded.manifest.params ?? {}).filter(
    ([, param]) => typeof param !== "string" && param.default === undefined,
  );
  const params = Object.fromEntries(required.map(([name]) => [name, "1"]));
  try {
    return await withPlan(loaded, { profile, params }, async (found, context) => {
      const live = await context.findLive();
      return {
        diagnosis: launch
          ? judge(context.redactor.result(found?.refusals ?? []))
          : skipped(check, "the manifest launches nothing"),
        hostCommands: await context.guards.describe(),
        model: found?.compose as ComposeModel | undefined,
        ownProjects: [...(found?.ownProjects ?? []), ...live.allProjects],
        live,
      };
    });
  } catch (error) {
    const unsure = setup?.steps !== undefined || required.length > 0;
    const detail = messageOf(error) + (unsure ? "\n(setup's steps did not run, and no --param was given)" : "");
    const fix = (error instanceof Failure && error.blame.help) || "`testenv plan` shows more";
    return { diagnosis: { check, status: unsure ? "warn" : "fail", detail, fix } };
  }
}

function judge(refusals: Refusal[]): Diagnosis {
  if (refusals.length === 0) return { check: "stack", status: "pass", detail: "nothing is refused" };
  const [detail, fix] = [refusals.map(({ message }) => message), refusals.map(({ help }) => help)];
  return { check: "stack", status: "fail", detail: detail.join("\n"), fix: fix.join("\n") };
}

async function checkImages(engine: Engine, model: ComposeModel | undefined): Promise<Diagnosis> {
  const check = "images";
  if (!model) return skipped(check, "there is no compose model to read them from");
  const services = Object.values(model.services);
  const built = new Set(services.flatMap(({ build, image }) => (build ? [image] : [])));
  const wanted = [...new Set(services.flatMap(({ image }) => (image && !built.has(image) ? [image] : [])))];
  const present = await Promise.all(wanted.map((image) => unlessMissing(engine.images.inspect(literal(image)))));
  const missing = wanted.filter((_, index) => !present[index]);
  if (missing.length === 0) return { check, status: "pass", detail: `${wanted.length} here, ${built.size} to build` };
  const neverPulled = services.some(
    ({ image = "", pull_policy }) => pull_policy === "never" && missing.includes(image),
  );
  return {
    check,
    status: neverPulled ? "fail" : "warn",
    detail: `not here yet: ${missing.join(", ")}`,
    fix: `${neverPulled ? "pull_policy is never, so fetch them" : "the first run pulls them; to do it now"}: ${missing.map((image) => `docker pull ${image}`).join(" && ")}`,
  };
}

async function checkLive(engine: Engine, { manifest, src }: LoadedManifest, ownProjects: string[]): Promise<Diagnosis> {
  const check = "live stack";
  const { project, required, ignore = [] } = manifest.live ?? {};
  const clues = { project, repo: manifest.repo, src, ownProjects };
  const snapshot = await takeSnapshot(engine, AbortSignal.timeout(30_000));
  const projects = liveProjects(snapshot, clues);
  if (projects.length === 0) {
    const detail = `there is no ${describeClues(clues)}`;
    if (!required && project === undefined) return { check, status: "pass", detail };
    return {
      check,
      status: required ? "fail" : "warn",
      detail,
      fix: "start it, or set live.project to a name that `docker compose ls` lists",
    };
  }
  const { containers, volumes } = livePart(snapshot, projects, ignore);
  const running = containers.filter(({ status }) => status === "running").length;
  const detail = `${projects.join(", ")} will be watched: ${running} of ${containers.length} containers running, volumes: ${volumes.length}`;
  return { check, status: "pass", detail };
}
