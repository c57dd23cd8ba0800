import { expect, onTestFinished, test } from "vitest";
import { docker } from "../../support/docker.js";
import { PLAIN_USER, testenvAsPlainUser } from "../../support/plain-user.js";
import { folder, manifest } from "../../support/repo.js";

test("for a user who is not root, a copy still has the files that only a container's user can read, and their owner", async () => {
  const dir = folder({
    "compose.yaml": {
      services: { db: { image: "testbox:1", command: "sleep 600", user: "4321", volumes: ["./state:/state"] } },
    },
    "state/closed/file": "kept",
    ...manifest({
      phases: {
        launch: { compose: { binds: { "./state": "copy" } } },
        test: {
          actions: [
            {
              name: "own",
              invoke: { service: "db", run: "cd /state/closed && touch new && cat file" },
              expect: { contains: "kept" },
            },
          ],
        },
      },
    }),
  });
  const asRoot = (script) =>
    docker("run", "--rm", "--network=none", "-v", `${dir}:/repo`, "testbox:1", "sh", "-c", script);

  await asRoot(`chown -R ${PLAIN_USER} /repo; chown -R 4321 /repo/state/closed; chmod 700 /repo/state/closed`);
  onTestFinished(() => asRoot("rm -r /repo/state"));

  const { exitCode, all } = await testenvAsPlainUser(dir, []);
  expect(exitCode, all).toBe(0);
});
