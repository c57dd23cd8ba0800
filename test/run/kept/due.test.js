import { expect, test } from "vitest";
import { dueFor } from "../../../src/run/kept/due.js";

const place = { src: "/repo", workdir: "/repo", scratch: "/scratch", manifest: "/repo/.testenv/manifest.yaml" };
const mounted = [{ service: "web", path: "/repo" }];
const builtIn = [{ into: "the image of web", service: "web", path: "/repo", ignore: ["docs"] }];
const context = { path: "/repo", ignore: ["docs"] };
const rule = (action, more) => [{ service: "web", action, path: "/repo", context, ...more }];
const steps = { connection: { steps: [{ run: "migrate" }] } };
const seed = (path, after = ["db"]) => ({ mounted: [{ service: "seed", path }], oneShots: { seed: after } });
const shared = { ...seed("/repo/app"), mounted: ["seed", "web"].map((service) => ({ service, path: "/repo/app" })) };
const keyed = [{ service: "seed", action: "restart", path: "/repo", include: ["app/data"] }];

test.each([
  ["restart", "edited app.py", { mounted }],
  ["", "edited .testenv/manifest.yaml", { builtIn: [{ into: "the stack", path: "/repo" }] }],
  ["", "edited .testenv/api/rows.csv", { mounted, builtIn }],
  ["restart", "edited .testenv/mock.js", { mounted }],
  ["rebuild", "new app.py", { builtIn }],
  ["", "edited docs/a.md", { builtIn, watched: rule("sync") }],
  ["sync", "edited app.py", { builtIn, watched: rule("sync") }],
  ["rebuild", "deleted app.py", { builtIn, watched: rule("sync") }],
  ["rebuild", "edited tests/a.py", { builtIn, watched: rule("sync", { ignore: ["tests"] }) }],
  ["rebuild restart", "edited app.py", { builtIn, watched: rule("restart") }],
  ["rebuild", "edited requirements.txt", { mounted, watched: rule("rebuild") }],
  ["restart", "edited docs/a.md", { mounted, watched: rule("sync") }],
  ["", "edited app.py", { mounted, watched: rule("restart", { include: ["**/migrations/**"] }) }],
  ["restart", "new shop/migrations/2.py", { mounted, watched: rule("restart", { include: ["**/migrations/**"] }) }],
  ["relaunch", "edited db/migrate/1.rb", { mounted }],
  ["relaunch", "new db/migrate/2.rb", { mounted, phases: steps }],
  ["relaunch", "edited db/changelog/1.xml", { mounted }],
  ["restart", "new db/migrate/2.rb", seed("/repo/db")],
  ["relaunch", "new db/migrate/2.rb", { ...seed("/repo/db"), oneShots: { seed: ["db"], later: ["seed", "db"] } }],
  ["relaunch", "edited data/items.csv", seed("/repo/data")],
  ["relaunch", "deleted data/items.csv", seed("/repo/data")],
  ["restart", "new data/more.csv", seed("/repo/data")],
  ["restart", "edited assets/app.css", seed("/repo/assets", [])],
  ["restart", "edited tests/a.py", seed("/repo")],
  ["relaunch", "edited db/seeds.rb", seed("/repo")],
  ["relaunch", "edited shop/fixtures/users.py", seed("/repo")],
  ["relaunch", "edited initial/items.json", seed("/repo")],
  ["relaunch", "deleted app/items.csv", shared],
  ["restart", "edited app/items.csv", { ...shared, watched: keyed }],
  ["restart", "edited compose.yaml", { ...seed("/repo"), settingFiles: ["/repo/compose.yaml"] }],
  ["restart", "edited tokens.json", seed("/repo", [])],
  ["restart", "edited db/seeds.rb", { mounted }],
  ["restart", "edited app/views.py", shared],
  ["restart", "edited app/views.py", { ...shared, watched: keyed }],
  ["relaunch", "edited app/data/items.json", { ...shared, watched: keyed }],
])("it takes '%s' for the %s (%#)", async (expected, change, { phases = {}, ...sources }) => {
  const [kind, name] = change.split(" ");
  const snapshot = { sources: { mounted: [], builtIn: [], ...sources }, stepInputs: [] };
  const due = await dueFor({ place, loaded: { manifest: { phases } } }, snapshot, [{ kind, path: `/repo/${name}` }]);
  expect(
    Object.keys(due)
      .filter((key) => due[key].length > 0)
      .join(" "),
  ).toBe(expected);
});
