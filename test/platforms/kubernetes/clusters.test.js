import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { storesOf } from "../../../src/platforms/kubernetes/images.js";
import { whyNotLocal } from "../../../src/platforms/kubernetes/local.js";
import { noEngine, run } from "../../support/cli.js";
import { folder, manifest } from "../../support/repo.js";

test.each([
  ["docker-desktop", "docker://28", { engineName: "docker-desktop" }, []],
  ["minikube", "docker://28", { isContainer: true }, ['docker save "$1" | docker exec -i minikube docker load']],
  ["vm", "containerd://2", { profile: "dev" }, ['docker save "$1" | minikube --profile dev image load -']],
  ["lima-rancher-desktop", "containerd://2", { engineName: "lima-rancher-desktop" }, undefined],
])("the way to the node %s on %s", (name, containerRuntimeVersion, { profile, ...seen }, loads) => {
  const labels = profile && { "minikube.k8s.io/name": profile };
  const node = { metadata: { name, labels }, status: { nodeInfo: { containerRuntimeVersion } } };
  expect(storesOf(node, { engineName: "laptop", ...seen })?.map(({ load }) => load)).toEqual(loads);
});

test.for([
  ["kind", "kind-dev", "https://127.0.0.1:40001", { "client-certificate-data": "" }, true],
  [
    "Docker Desktop",
    "docker-desktop",
    "https://kubernetes.docker.internal:40001",
    { "client-certificate-data": "" },
    true,
  ],
  ["a tunnel under a tool's name", "kind-dev", "https://127.0.0.1:40001", { exec: {} }, false],
  [
    "a tool's cluster on another machine",
    "kind-dev",
    "https://192.0.2.1:6443",
    { "client-certificate-data": "" },
    false,
  ],
  ["a tunnel with a certificate", "default", "https://localhost:40001", { "client-certificate-data": "" }, false],
])("whether %s is local", ([, clusterName, server, user, isLocal]) => {
  expect(whyNotLocal({ clusterName, cluster: { server }, user }) === undefined).toBe(isLocal);
});

test("a run without launch.kubernetes never calls kubectl", async () => {
  const bin = folder({ kubectl: '#!/bin/sh\ntouch "$0.called"' });
  const ran = await run(folder(manifest()), [], { env: { ...noEngine, PATH: `${bin}:${process.env.PATH}` } });
  expect([ran.exitCode, readdirSync(bin)]).toEqual([0, ["kubectl"]]);
});
