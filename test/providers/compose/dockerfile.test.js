import { expect, test } from "vitest";
import { baseImages, inputsOf } from "../../../src/providers/compose/dockerfile.js";

test("a Dockerfile tells what it takes, where that rests untouched, and which images it needs", () => {
  const dockerfile_inline = [
    "ARG TAG=1",
    "FROM node:$${TAG} AS dev",
    "WORKDIR /app",
    'COPY --chown=1 ["package.json", "./"]',
    "RUN --mount=type=bind,source=lock \\\r",
    "  npm ci",
    "COPY ./src/ src",
    "FROM dev",
    "RUN build",
  ].join("\n");
  const fixed = [{ source: "package.json" }, { source: "lock" }];
  expect(inputsOf({ dockerfile_inline, target: "dev" })).toEqual([...fixed, { source: "src", restsAt: "/app/src" }]);
  expect(inputsOf({ dockerfile_inline })).toEqual([...fixed, { source: "src" }]);
  expect(baseImages({ dockerfile_inline })).toEqual(["node:1"]);
});
