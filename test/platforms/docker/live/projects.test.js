import { expect, test } from "vitest";
import {
  fixedNames,
  livePart,
  liveProjects,
  unsettledProjects,
} from "../../../../src/platforms/docker/live/projects.js";

const clues = { repo: "acme/My.Shop", src: "/srv/shop", ownProjects: ["store"] };
const engine = (containers, volumes = []) => ({ containers, volumes, networks: [], tags: {} });

test.each([
  ["is named like the repo", engine([{ project: "acme-my-shop" }])],
  ["is named like the repo's last part, as Compose spells it", engine([{ project: "myshop" }])],
  ["has the compose files' own name", engine([{ project: "store" }])],
  ["was started from the repo", engine([{ project: "prod", folder: "/srv/shop/deploy" }])],
  ["is down and has only a volume left", engine([], [{ project: "store" }])],
])("a project that %s is live", (_, snapshot) => {
  expect(liveProjects(snapshot, clues)).toHaveLength(1);
});

const here = { folder: "/srv/shop" };
const marker = { marks: { slot: "k3j9x0a1bc", project: "ci7" } };

test.each([
  ["is someone else's", engine([{ project: "myshop2", folder: "/srv/shop2" }])],
  ["carries a run's label", engine([{ project: "a", slot: "s", ...here }])],
  ["a marker names", engine([{ project: "ci7", ...here }], [marker])],
  ["holds a marker's slot", engine([{ project: "it-k3j9x0a1bc", ...here }], [marker])],
  ["is named like a run", engine([{ project: "acme-my-shop-test-2", ...here }])],
])("a project that %s is not", (_, snapshot) => {
  expect(liveProjects(snapshot, clues)).toEqual([]);
});

const fixed = fixedNames({
  name: "store",
  services: {
    db: { container_name: "store-db", volumes: [{ source: "rows" }, { source: "certs" }], networks: { back: null } },
    web: { networks: { proxy: null } },
  },
  volumes: { rows: { name: "rows" }, certs: { name: "certs", external: true } },
  networks: { back: { name: "back" }, proxy: { name: "proxy", external: true } },
});

test.each([
  ["has a container_name of ours", { name: "store-db" }, true],
  ["mounts our fixed volume", { volumes: ["rows"] }, true],
  ["mounts our external volume in our service", { service: "db", volumes: ["certs"] }, true],
  ["has our service on our fixed network", { service: "db", endpoints: { back: "e" } }, true],
  ["was started from another checkout", { folder: "/home/shop" }, true],
  ["only shares an external volume", { volumes: ["certs"] }, false],
  ["only joins our network", { endpoints: { back: "e" } }, false],
  ["is behind the same proxy", { service: "web", endpoints: { proxy: "e" } }, false],
])("a project that %s", (_, more, live) => {
  const snapshot = engine([{ project: "prod", name: "x", service: "x", volumes: [], endpoints: {}, ...more }]);
  expect(unsettledProjects(snapshot, clues)).toEqual(["prod"]);
  expect(liveProjects(snapshot, { ...clues, fixed, checkouts: ["/home/shop"] })).toEqual(live ? ["prod"] : []);
});

test("nothing is left to find out when every project is live or a run's", () => {
  expect(unsettledProjects(engine([{ project: "store" }, { project: "a", slot: "s" }]), clues)).toEqual([]);
});

test("live.project replaces every other clue", () => {
  expect(liveProjects(engine([{ project: "store" }, { project: "x" }]), { ...clues, project: "x" })).toEqual(["x"]);
});

test("the live part has what its containers use, and nothing that only ignored services use", () => {
  const container = (service, volumes, more) => ({ project: "p", service, volumes, endpoints: { edge: "e" }, ...more });
  const db = container("db", ["external", "shared"], { detail: { tag: "db:1" } });
  const snapshot = {
    containers: [db, container("cron", ["shared", "spool"]), container("db", [], { oneOff: true })],
    networks: [{ name: "edge" }, { name: "other" }],
    volumes: [
      { name: "external" },
      ...["shared", "spool", "idle"].map((name) => ({ name, project: "p" })),
      { name: "x" },
    ],
    tags: { "db:1": "i1", "cron:1": "i2" },
  };
  const part = livePart(snapshot, ["p"], ["cron"]);
  expect(part).toMatchObject({ containers: [db], networks: [{ name: "edge" }] });
  expect(part.volumes.map(({ name }) => name)).toEqual(["external", "shared", "idle"]);
  expect(part.tags).toEqual({ "db:1": "i1" });
});
