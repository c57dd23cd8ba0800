import { expect, test } from "vitest";
import { isNoticeOfLostLog } from "../../src/providers/kubernetes/stack/logs.js";

test.each([
  'failed to try resolving symlinks in path "/var/log/pods/a_b_c/web/0.log": lstat /var/log/pods/a_b_c/web/0.log: no such file or directory',
  "unable to retrieve container logs for containerd://4f2a",
])("the kubelet's notice is no part of a log, but a program's line is: %s", (text) => {
  expect(isNoticeOfLostLog(Buffer.from(text))).toBe(true);
  expect(isNoticeOfLostLog(Buffer.from(`${text}\n`))).toBe(false);
});
