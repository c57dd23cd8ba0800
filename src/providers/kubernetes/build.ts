import { join, resolve } from "node:path";
import type { RunContext } from "../../context.js";
import { Failure } from "../../errors.js";
import { kindOf } from "../../host/paths.js";
import { allSettledOrThrow } from "../../host/settle.js";
import type { Refusal } from "../../isolation/outcome.js";
import { shortPath } from "../../isolation/paths.js";
import { renderText } from "../../manifest/template.js";
import { clusterOf } from "../../platforms/kubernetes/connection.js";
import { findImageStores, loadImage, recordImages, runTag } from "../../platforms/kubernetes/images.js";
import { excerpt } from "../../result/excerpt.js";
import { tellsOfOutage } from "../../result/outage.js";
import type { UsedImage } from "../../result/schema.js";
import { imageInputs } from "../compose/sources.js";
import type { BuiltIn } from "../provider.js";
import { AT_KUBERNETES } from "./declaration.js";

const SHOWN = { lines: 40, characters: 8000 };

export interface Builds {
  /** The run's tag for each key of `build`. */
  tags: Map<string, string>;
  refusals: Refusal[];
  run(): Promise<UsedImage[]>;
  inputs(): BuiltIn[];
}

interface Build {
  image: string;
  tag: string;
  context: string;
  dockerfile: string;
}

/** A folder is its own context. A Dockerfile has `{workdir}` for its context, as with `docker build -f FILE .`. */
export async function planBuilds(context: RunContext, written: Record<string, string>): Promise<Builds> {
  const { place, scope, connections } = context;
  const refusals: Refusal[] = [];
  const refuse = (message: string, help: string, ...at: string[]): void =>
    void refusals.push({ rule: "build", message, help, at: [...AT_KUBERNETES, "build", ...at] });
  const builds = Object.entries(written).map(([image, from], index): Build => {
    const path = resolve(place.workdir, renderText(from, scope));
    const isFile = kindOf(path) === "file";
    const dockerfile = isFile ? path : join(path, "Dockerfile");
    if (kindOf(dockerfile) !== "file") {
      const message = `there is no Dockerfile for ${image} at ${shortPath(path, place.workdir)}`;
      refuse(message, "name its folder, or the file itself, from {workdir}", image);
    }
    return { image, tag: runTag(place.slot, image, index), context: isFile ? place.workdir : path, dockerfile };
  });

  const cluster = await clusterOf(context);
  const { stores, unreached } = await findImageStores(cluster, connections, context.environment());
  if (unreached !== undefined && builds.length > 0) {
    refuse(
      `a built image cannot reach ${unreached}`,
      "build and push it in a setup step, and give the files that tag; or, for a node on this machine, set TESTENV_NODE_CTR to its ctr, such as `sudo k3s ctr`",
    );
  }
  return {
    tags: new Map(builds.map(({ image, tag }) => [image, tag])),
    refusals,
    inputs: () =>
      builds.flatMap((build) =>
        imageInputs({ build }, []).map((input) => ({ ...input, into: `the image ${build.image}` })),
      ),
    async run() {
      await recordImages(
        context,
        builds.map(({ tag }) => tag),
      );
      await allSettledOrThrow(
        builds.map(async (build) => {
          await buildImage(context, build);
          await loadImage(context, stores, build.tag);
        }),
      );
      return builds.map(({ tag }) => ({ name: tag, built: true }));
    },
  };
}

async function buildImage(context: RunContext, build: Build): Promise<void> {
  const { journal, programs, redactor, place, signal } = context;
  const { image, tag, dockerfile } = build;
  journal.emit("waiting", `building ${image}`);
  // The label makes the image differ from the user's own build of the same files, so that it can be removed whole.
  const args = ["build", `--tag=${tag}`, `--label=dev.testenv.built-as=${tag}`, `--file=${dockerfile}`, build.context];
  const exit = await programs.capture({ file: "docker", args, cwd: place.workdir, env: context.environment(), signal });
  if (exit.exitCode === 0) return;
  const output = excerpt(redactor.text(exit.stdout + exit.stderr).trim(), SHOWN);
  const message = `the build of ${image} failed`;
  if (tellsOfOutage(output)) throw new Error(`${message}, for want of the network or the engine:\n${output}`);
  throw new Failure(message, { output, at: [...AT_KUBERNETES, "build", image] });
}
