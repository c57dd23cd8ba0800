import { expect, test } from "vitest";
import { findDamage } from "../../src/isolation/damage.js";

const detail = { tag: "app:latest", startedAt: "t0", recentRestarts: 0 };
const db = { id: "c1", name: "db", status: "running", listens: true, endpoints: { net: "e1" }, detail };
const stack = {
  containers: [db],
  networks: [{ id: "n1", name: "net" }],
  volumes: [{ name: "data", createdAt: "t0" }],
  tags: { "app:latest": "i1" },
};

const withDb = (change) => ({ ...stack, containers: [{ ...db, ...change }] });
const on = (kind, id) => (action, about) => ({ kind, id, action, about });
const onDb = on("container", "c1");
const restarted = { detail: { ...detail, startedAt: "t1" }, endpoints: { net: "e2" } };

test.each([
  ["container db was removed", { ...stack, containers: [] }],
  ["container db was replaced", withDb({ id: "c2" })],
  ["container db was stopped", withDb({ status: "exited", endpoints: { net: "" } })],
  ["container db was restarted", withDb(restarted)],
  ["container db was paused", withDb({ status: "paused" })],
  ["container db was renamed", withDb({ name: "old-db" })],
  ["container db was rewired (network net)", withDb({ endpoints: { net: "e2" } })],
  ["container db was rewired (network other)", withDb({ endpoints: { net: "e1", other: "e3" } })],
  ["network net was removed", { ...stack, networks: [] }],
  ["network net was replaced", { ...stack, networks: [{ id: "n2", name: "net" }] }],
  ["volume data was removed", { ...stack, volumes: [] }],
  ["volume data was replaced", { ...stack, volumes: [{ name: "data", createdAt: "t1" }] }],
  ["image tag app:latest was removed", { ...stack, tags: {} }],
  ["image tag app:latest was moved to another image", { ...stack, tags: { "app:latest": "i2" } }],
])("two snapshots show that %s", (damage, after) => {
  expect(findDamage(stack, after, [])).toEqual([damage]);
});

test.each([
  ["container db was paused", [onDb("pause"), onDb("unpause")]],
  ["container db was renamed", [onDb("rename")]],
  ["container db had its limits or restart policy changed", [onDb("update")]],
  ["container db had files copied into it", [onDb("extract-to-dir")]],
  ["container db was rewired (network other)", [onDb("connect", "other"), onDb("disconnect", "other")]],
  ["volume data was replaced", [on("volume", "data")("destroy")]],
  ["image tag app:latest was moved to another image and back", [on("image", "i2")("tag", "app:latest")]],
  [
    "image tag app:latest was removed and put back",
    [on("image", "i1")("untag"), on("image", "i1")("tag", "app:latest")],
  ],
])("events show, though it was undone, that %s", (damage, incidents) => {
  expect(findDamage(stack, stack, incidents)).toEqual([damage]);
});

test.each([
  ["a reload signal", [onDb("kill")]],
  ["a bystander's death", [on("container", "c9")("die", "1")]],
  ["a run's own tag on the same image", [on("image", "i1")("tag", "run:1"), on("image", "i1")("untag")]],
  ["tagging the same image again", [on("image", "i1")("tag", "app:latest")]],
])("%s is no damage", (_, incidents) => {
  expect(findDamage(stack, stack, incidents)).toEqual([]);
});

test("a container that was already crash-looping is not watched", () => {
  const gone = { ...stack, containers: [] };
  expect(findDamage(withDb({ status: "restarting" }), gone, [])).toEqual([]);
  expect(findDamage(withDb({ detail: { ...detail, recentRestarts: 3 } }), gone, [])).toEqual([]);
});

test("a container that has just crashed once may crash again, but nobody may restart it", () => {
  const before = withDb({ detail: { ...detail, recentRestarts: 1 } });
  const crash = [onDb("die", "1"), onDb("start")];
  expect(findDamage(before, withDb(restarted), crash)).toEqual([]);
  expect(findDamage(before, withDb(restarted), [onDb("kill"), ...crash])).toEqual(["container db was restarted"]);
});

test("a job may come to its own end, but may not fail or be stopped, and a server may not end at all", () => {
  const [job, ended] = [withDb({ listens: false }), withDb({ status: "exited" })];
  const stopped = ["container db was stopped"];
  expect(findDamage(job, ended, [onDb("die", "0")])).toEqual([]);
  expect(findDamage(job, ended, [onDb("die", "1")])).toEqual(stopped);
  expect(findDamage(job, ended, [onDb("kill"), onDb("die", "0")])).toEqual(stopped);
  expect(findDamage(stack, ended, [onDb("die", "0")])).toEqual(stopped);
});
