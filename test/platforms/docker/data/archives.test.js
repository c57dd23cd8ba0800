import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ownershipLabels, ROLE_LABEL, SLOT_LABEL } from "../../../../src/isolation/labels.js";
import { Connections } from "../../../../src/platforms/connections.js";
import { engineOf } from "../../../../src/platforms/docker/connection.js";
import { serviceContainers } from "../../../../src/platforms/docker/containers/project.js";
import { withData } from "../../../../src/platforms/docker/data/archives.js";
import { withImageTar } from "../../../../src/platforms/docker/data/image-tar.js";
import { dataPlaces } from "../../../../src/platforms/docker/data/places.js";
import { docker, startLive } from "../../../support/docker.js";
import { folder, unique, write } from "../../../support/repo.js";
import { box } from "../../../support/stack.js";

const FILL = `for top in /named /anonymous /bound; do cd $top
  mkdir -p empty deep/er; echo one >deep/er/file; ln deep/er/file hard; ln -s ../nowhere soft; mkfifo pipe
  echo x >"$(printf 'n%.0s' $(seq 200)) é"; chown -R 70:71 .; chmod 4640 hard; chmod 700 .; chmod 1777 empty
done; echo saved >/single`;
const SPOIL = `for top in /named /anonymous /bound; do cd $top
  rm -r empty soft; echo two >hard; mkdir -p new/one; touch .hidden; chown 0 .; chmod 755 .
done; echo "spoilt, and longer" >/single`;
const HELPERS = `label=${ROLE_LABEL}=helper`;
const LIST = "find /named /anonymous /bound | sort | while read -r it; do stat -c '%N %F %a %u:%g %h' \"$it\"; done";

async function started() {
  const [slot, scratch, outside] = [unique("s"), folder({ "bound/.keep": "", single: "" }), folder()];
  const place = { slot, repo: "data", scratch };
  const labels = ownershipLabels(place);
  const volumes = ["named:/named", "/anonymous", "./bound:/bound", "./single:/single"];
  const others = [`${outside}:/outside`, "foreign:/foreign", "memory:/memory"];
  write(scratch, {
    "compose.yaml": {
      name: slot,
      services: {
        app: box("exec sleep 1000", { labels, volumes: [...volumes, ...others] }),
        reader: box("true", { labels, volumes: ["named:/seen:ro", "./bound/.keep:/kept:ro"] }),
      },
      volumes: { named: { labels }, foreign: {}, memory: { labels, driver_opts: { type: "tmpfs", device: "tmpfs" } } },
    },
  });
  const compose = await startLive(scratch);
  const inApp = async (script) => (await compose("exec", "-T", "app", "sh", "-ec", script)).stdout;
  const look = () => inApp(`${LIST}; cat /*/hard /single`);
  const signal = new AbortController().signal;
  const context = { place, labels, signal, connections: new Connections(process.env, signal) };
  onTestFinished(() => context.connections.close());

  const places = await dataPlaces(context, await serviceContainers(await engineOf(context), slot));
  return { context, places, scratch, inApp, look };
}

test("the run's volumes and binds are put back exactly, and others' are told apart", async () => {
  const { context, places, scratch, inApp, look } = await started();
  expect(places).toMatchObject({
    own: [
      { name: "app:/anonymous", services: ["app"] },
      { name: "app:/bound", services: ["app", "reader"], writers: ["app"] },
      { name: "app:/named", services: ["app", "reader"], writers: ["app"] },
      { name: "app:/single", source: join(scratch, "single") },
    ],
    shared: [{ name: "app:/foreign" }, { name: "app:/outside" }],
    volatile: [{ name: "app:/memory" }],
  });

  await inApp(FILL);
  const [before, saved] = [await look(), folder()];
  await withData(context, places.own, (data) => data.save(places.own, saved));
  await inApp(SPOIL);
  expect(await look()).not.toBe(before);
  await withData(context, places.own, (data) => data.restore(places.own, saved));
  expect(await look()).toBe(before);
  expect(readFileSync(join(scratch, "single"), "utf8")).toBe("saved\n");
});

/** Resolves to whether the image's tar saved each place, or left it to the engine. */
async function saveByImage(context, places, image, into) {
  const ofImage = places.map((place) => ({ ...place, image }));
  const left = [];
  const data = { save: async (some) => left.push(...some) };
  await withImageTar(context, into, (tar) => {
    tar.prepare(ofImage);
    return Promise.all(ofImage.map((place) => tar.save(place, data)));
  });
  return ofImage.map((place) => !left.includes(place));
}

async function imageWith(steps, base = "testbox:1") {
  const image = unique("tar");
  await docker("build", "-qt", image, folder({ Dockerfile: `FROM ${base}\n${steps}\n` }));
  onTestFinished(() => docker("rmi", image));
  return image;
}

test.each([
  ["BusyBox's", () => "testbox:1"],
  ["GNU's", () => "realbox:1"],
  ["an opinionated image's", () => imageWith('ENV TAR_OPTIONS="--owner=0 --exclude=empty"', "realbox:1")],
  ["an unprivileged image's", () => imageWith('USER 1234\nENTRYPOINT ["false"]\nCMD ["--help"]')],
])("what %s tar saves is put back exactly", async (_, image) => {
  const { context, places, inApp, look } = await started();
  await inApp(FILL);
  const [before, saved] = [await look(), folder()];
  expect(await saveByImage(context, places.own, await image(), saved)).toEqual([true, true, true, true]);
  await inApp(SPOIL);
  await withData(context, places.own, (data) => data.restore(places.own, saved));
  expect(await look()).toBe(before);
  expect(await docker("ps", "-aq", "-f", `label=${SLOT_LABEL}=${context.place.slot}`, "-f", HELPERS)).toBe("");
});

test.each([
  ["an owner's id that BusyBox would cut", "chown 1000660000 /named/hard"],
  ["a group's id that BusyBox would cut", "chown -h 0:16777216 /named/soft"],
  ["a program, whose capabilities would be lost", "chmod u-s,g+x /named/hard"],
])("an image's tar declines a place with %s", async (_, change) => {
  const { context, places, inApp } = await started();
  await inApp(`${FILL}; ${change}`);
  expect(await saveByImage(context, places.own, "testbox:1", folder())).toEqual([true, true, false, true]);
});

// BusyBox's shell would find its own tar.
const scriptedTar = (script) => `RUN mv /bin/tar /real; printf '#!/bin/sh\\n${script}' >/bin/tar; chmod +x /bin/tar`;

test.each([
  ["has no shell", "RUN rm /bin/sh"],
  ["has no tar", "RUN rm /bin/tar"],
  ["has no find", "RUN rm /bin/find"],
  ["has no grep", "RUN rm /bin/grep"],
  ["has a tar that fails at the end", scriptedTar('/real "$@"; exit 2')],
  ["has a tar that writes nothing", scriptedTar("echo saved")],
])("an image that %s saves nothing, and leaves no container", async (_, steps) => {
  const { context, places } = await started();
  const image = await imageWith(steps, "realbox:1");
  expect(await saveByImage(context, places.own.slice(0, 1), image, folder())).toEqual([false]);
  expect(await docker("ps", "-aq", "-f", `label=${SLOT_LABEL}=${context.place.slot}`, "-f", HELPERS)).toBe("");
});
