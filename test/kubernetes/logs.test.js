import { readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { Clusters } from "../../src/platforms/kubernetes/cluster.js";
import { LogArchive } from "../../src/providers/kubernetes/stack/log-archive.js";
import { isNoticeOfLostLog, openLog, runsOf } from "../../src/providers/kubernetes/stack/log-source.js";
import { PodLogs } from "../../src/providers/kubernetes/stack/logs.js";
import { run } from "../support/cli.js";
import { api, clusterRepo, job, kubectl, liveNamespace, workload } from "../support/cluster.js";
import { folder, unique } from "../support/repo.js";

test.each([
  'failed to try resolving symlinks in path "/var/log/pods/a_b_c/web/0.log": lstat /var/log/pods/a_b_c/web/0.log: no such file or directory',
  "unable to retrieve container logs for containerd://4f2a",
])("the kubelet's notice is no part of a log, but a program's line is: %s", (notice) => {
  expect(isNoticeOfLostLog(Buffer.from(notice))).toBe(true);
  expect(isNoticeOfLostLog(Buffer.from(`${notice}\n`))).toBe(false);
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

test("a crashed container's log is its own, though the pod's status is late to tell of the restart", async () => {
  const script = "echo started; until [ -e /tmp/stop ]; do sleep 0.2; done; echo last words; exit 7";
  const namespace = await liveNamespace(workload("worker", script).slice(0, 1));
  const podNow = async () => (await api(`/api/v1/namespaces/${namespace}/pods`)).items[0];
  const [clusters, archive, pod] = [new Clusters(process.env), new LogArchive(folder()), await podNow()];
  onTestFinished(() => clusters.close());
  const cluster = await clusters.choose();
  const first = { ...runsOf([pod])[0], services: ["worker"] };
  archive.open();
  const recorded = archive.write(first, await openLog(cluster.api, namespace, first, { query: { follow: true } }));
  await kubectl("exec", "-n", namespace, pod.metadata.name, "--", "touch", "/tmp/stop").catch(() => {});
  await expect.poll(async () => (await podNow()).status.containerStatuses[0].restartCount).toBe(1);
  await recorded;

  pod.status.containerStatuses[0].state = (await podNow()).status.containerStatuses[0].lastState;
  const read = (options) => text(new PodLogs(cluster.api, namespace, archive).read("worker", [pod], options));
  expect(await read({})).toBe("started\nlast words\n");
  expect(await read({ tail: 1 })).toBe("last words\n");
});
