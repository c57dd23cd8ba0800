import { expect, test } from "vitest";
import { findDamage, findOwnExits } from "../../../../src/platforms/docker/live/damage.js";

const detail = { tag: "app:latest", startedAt: "t0", restarts: 0, healthCheck: "check" };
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

const byPolicy = { ...restarted, detail: { ...restarted.detail, restarts: 4 } };
const crash = (code) => [onDb("disconnect", "net"), onDb("die", code), onDb("connect", "net"), onDb("start")];
const restart = [onDb("kill"), ...crash("143"), onDb("stop"), onDb("restart")];
const unhealthy = onDb("health_status: unhealthy");
const [job, ended] = [{ listens: false }, { status: "exited" }];
const looping = { status: "restarting", detail: { ...detail, restarts: 3 } };

test.each([
  ["exits on its schedule", job, byPolicy, crash("0")],
  ["crashes and comes back by its policy", {}, byPolicy, crash("1")],
  ["came back by its policy while nobody listened", {}, byPolicy, []],
  ["runs out of memory and comes back", {}, byPolicy, [onDb("oom"), ...crash("137")]],
  ["is ended by its own health check", {}, byPolicy, [onDb("exec", "check"), ...crash("137")]],
  ["is restarted by the stack when unhealthy", { controlsEngine: true }, restarted, [unhealthy, ...restart]],
  ["keeps crashing", looping, looping, []],
  ["is a job that ends", job, ended, [onDb("die", "0")]],
  ["is a job that fails", job, ended, [onDb("die", "1")]],
])("a container that %s is no damage, but is named", (_, was, now, incidents) => {
  const seen = [withDb(was), withDb(now), incidents];
  expect([findDamage(...seen), findOwnExits(...seen)]).toEqual([[], ["db"]]);
});

test.each([
  ["was restarted", looping, byPolicy, restart],
  ["was restarted", {}, restarted, [unhealthy, ...restart]],
  ["was restarted", { controlsEngine: true }, restarted, restart],
  ["was restarted", job, restarted, crash("0")],
  ["was removed", looping, { id: "c2", name: "other" }, []],
  ["was stopped", looping, { ...looping, ...ended }, [onDb("stop")]],
  ["was stopped", job, ended, [onDb("kill"), onDb("die", "0")]],
  ["was started", ended, ended, crash("0")],
  ["was killed by a signal", {}, byPolicy, crash("137")],
  ["exited just after a command was run in it", {}, byPolicy, [onDb("exec", "other"), ...crash("0")]],
  ["exited with code 0 and stayed down", {}, ended, [onDb("die", "0")]],
  ["was rewired (network other)", {}, byPolicy, [onDb("connect", "other"), ...crash("1")]],
])("a container that %s is damage, whatever it does by itself (%#)", (damage, was, now, incidents) => {
  const seen = [withDb(was), withDb(now), incidents];
  expect([findDamage(...seen), findOwnExits(...seen)]).toEqual([[`container db ${damage}`], []]);
});
