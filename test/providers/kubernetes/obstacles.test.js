import { expect, test } from "vitest";
import { obstacleOf } from "../../../src/providers/kubernetes/stack/obstacles.js";

const NOT_READY = "1 node(s) had untolerated taint {node.kubernetes.io/not-ready: }";
const CONTROL_PLANE = "1 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }";
const TAIL =
  ". no new claims to deallocate, preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling.";

test.each([
  [NOT_READY, true],
  [`${CONTROL_PLANE}, ${NOT_READY}`, true],
  ["2 node(s) had untolerated taint(s)", true],
  [`1 Insufficient cpu, ${CONTROL_PLANE}`, false],
  [`1 node(s) didn't match Pod's node affinity/selector, ${CONTROL_PLANE}`, false],
  [`${CONTROL_PLANE}, 2 Insufficient memory`, false],
])("when the scheduler says %j, it is the cluster that is waited for and blamed: %s", (causes, isAway) => {
  const message = `0/2 nodes are available: ${causes}${TAIL}`;
  const conditions = [{ type: "PodScheduled", status: "False", reason: "Unschedulable", message }];
  const pod = { metadata: { name: "api" }, spec: {}, status: { phase: "Pending", conditions } };
  const { isOutage = false, hopelessAfterMs } = obstacleOf(pod, { events: new Map() }, {});
  expect([isOutage, hopelessAfterMs === undefined]).toEqual([isAway, isAway]);
});
