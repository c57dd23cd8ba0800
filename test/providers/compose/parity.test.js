import { expect, onTestFinished, test } from "vitest";
import { differences } from "../../../scripts/parity/compare.mjs";
import { STACKS } from "../../../scripts/parity/stacks.mjs";
import { run } from "../../support/cli.js";
import { docker } from "../../support/docker.js";
import { folder, unique } from "../../support/repo.js";
import { box, stackRepo } from "../../support/stack.js";

// scripts/check-parity.mjs runs every stack.
test.for(STACKS.filter(({ quick }) => quick))("$name are as under `docker compose up`", async (stack) => {
  expect(await differences(stack)).toEqual([]);
});

test("a .env that names compose files in another folder fills their variables, over the .env there", async () => {
  const dir = stackRepo(
    {},
    {
      files: {
        ".env": `COMPOSE_FILE=deploy/stack.yaml\nCOMPOSE_PROJECT_NAME=${unique("above")}\nA=root\n`,
        "deploy/.env": "A=deploy\nB=deploy\n",
        "deploy/stack.yaml": { services: { app: box("sleep 600", { environment: { BOTH: "${A} ${B}" } }) } },
      },
      phases: { launch: { compose: true } },
      actions: { both: { invoke: { service: "app", run: 'test "$BOTH" = "root deploy"' } } },
    },
  );
  const { exitCode, stderr } = await run(dir);
  expect(exitCode, stderr).toBe(0);
});

test("a service runs the foreign platform of a tag that has it, and nothing is pulled", async () => {
  const image = `${unique("platforms")}:1`;
  const foreign = process.arch === "arm64" ? "linux/amd64" : "linux/arm64";
  const Dockerfile = [
    "FROM --platform=$BUILDPLATFORM testbox:1 AS box",
    "ARG TARGETPLATFORM",
    "RUN echo $TARGETPLATFORM >/platform",
    "FROM scratch",
    "COPY --from=box / /",
  ].join("\n");
  const holdsSeveral = (await docker("info", "--format", "{{.DriverStatus}}")).includes("containerd");
  const platforms = holdsSeveral ? "linux/amd64,linux/arm64" : foreign;
  await docker("build", "--platform", platforms, "-t", image, folder({ Dockerfile }));
  onTestFinished(() => docker("rmi", image));
  const dir = stackRepo(
    { services: { app: box("sleep 600", { image, platform: foreign }) } },
    { actions: { foreign: { invoke: { service: "app", run: `grep ${foreign} /platform` } } } },
  );
  const { exitCode, stderr } = await run(dir);
  expect(exitCode, stderr).toBe(0);
});
