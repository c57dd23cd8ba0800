import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { judge, race } from "../race.mjs";
import { repo, root, run, testenv } from "../workspace.mjs";

/** It never uses a cluster of yours: the row starts a private one and runs again there. */
export async function clusterPair(rounds) {
  if (!process.env.TEST_KUBECONFIG) {
    const again = [process.execPath, join(root, "bench/index.mjs"), "cluster-pair", "--rounds", String(rounds)];
    const env = { ...process.env, IMAGES: "testbox" };
    return spawnSync(join(root, "scripts/with-cluster"), again, { env, stdio: "inherit" }).status === 0;
  }
  const dir = repo({}, "cluster-pair");
  const written = ["db", "api"].map((name) => readFileSync(join(dir, `k8s/${name}.yaml`), "utf8")).join("---\n");
  const graceless = written.replaceAll("      containers:", "      terminationGracePeriodSeconds: 0\n$&");
  const [plain, tuned] = [peers(written, ""), peers(graceless, ", no grace period")];
  const ms = await race("The pair stack on Kubernetes, whole run", rounds, {
    testenv: () => testenv(dir, "run"),
    ...plain,
    ...tuned,
  });
  const against = (others, atLeast) =>
    Object.keys(others).map((name) => ({ what: `faster than ${name}`, value: ms[name] / ms.testenv, atLeast }));
  return judge(...against(plain, 8), ...against(tuned, 1.5));
}

/** Each has a namespace of its own, as a test's copy must, and ends when that is gone. */
function peers(objects, suffix) {
  const dir = repo({
    "Chart.yaml": { apiVersion: "v2", name: "pair", version: "1.0.0" },
    "templates/app.yaml": objects,
  });
  const inTurn = (lines) => async () => {
    const namespace = `peer-${randomUUID()}`;
    for (const line of lines) await run(dir, line.replace("NAME", namespace).split(" "));
  };
  return {
    [`kubectl${suffix}`]: inTurn([
      "kubectl create namespace NAME",
      "kubectl apply -n NAME -f templates",
      "kubectl wait -n NAME deployment --all --for=condition=Available",
      "kubectl delete namespace NAME",
    ]),
    [`Helm${suffix}`]: inTurn([
      "helm install pair . -n NAME --create-namespace --wait",
      "kubectl delete namespace NAME",
    ]),
  };
}
