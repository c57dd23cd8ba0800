import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isNoticeOfLostLog } from "../../src/providers/kubernetes/stack/log-source.js";
import { run } from "../support/cli.js";
import { clusterRepo, job, workload } from "../support/cluster.js";
import { unique } from "../support/repo.js";

test.each([
  'failed to try resolving symlinks in path "/var/log/pods/a_b_c/web/0.log": lstat /var/log/pods/a_b_c/web/0.log: no such file or directory',
  "unable to retrieve container logs for containerd://4f2a",
])("the kubelet's notice is no part of a log, but a program's line is: %s", (text) => {
  expect(isNoticeOfLostLog(Buffer.from(text))).toBe(true);
  expect(isNoticeOfLostLog(Buffer.from(`${text}\n`))).toBe(false);
});

test("the log of a pod that a test deletes or replaces is saved to its last line, and searched for secrets", async () => {
  const idle = (name, pod) =>
    workload(name, `trap 'echo bye; exit' TERM; touch /tmp/up; sleep 1000 & wait`, {
      container: { readinessProbe: { exec: { command: ["test", "-e", "/tmp/up"] }, timeoutSeconds: 30 } },
      pod,
    })[0];
  const leak = (name) => `kubectl exec deploy/${name} -- sh -c "echo key $TOKEN > /proc/1/fd/1"`;
  const script = `
    (kubectl delete job seed --cascade=foreground && ${leak("forced")} && kubectl delete pod -l app=forced --force) &
    old=$(kubectl get pod -l app=rolled -o name) && ${leak("rolled")} && kubectl rollout restart deploy/rolled &&
    kubectl wait --for=delete $old --timeout=300s && wait $!`;
  const objects = [idle("rolled", { terminationGracePeriodSeconds: 300 }), idle("forced"), job("seed", "echo seeded")];
  const actions = { churn: { invoke: { run: script } } };
  const ran = await run(clusterRepo(objects, { actions, requires: { secrets: ["TOKEN"] } }), [], {
    env: { TOKEN: unique("a-long-secret-") },
  });
  const saved = (service) => readFileSync(join(ran.folder, `logs/${service}.log`), "utf8");
  expect(ran.action("churn")).toMatchObject({ status: "pass" });
  expect(ran.check("noSecretResidue")).toMatchObject({
    status: "fail",
    detail: "TOKEN is in the log of rolled; TOKEN is in the log of forced",
  });
  expect(saved("rolled")).toBe("--- pod 1, container rolled ---\nkey [redacted:TOKEN]\nbye\n");
  expect(saved("seed")).toBe("seeded\n");
});
