// Plays one row of the table in a git repository of its own.
import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { CHANGES, mainProject } from "./changes.mjs";
import { filesOf, installRunners, RUNNERS } from "./runners.mjs";

/** Every change, for every runner that it applies to, on a green and a red main, with a corpus and without. */
export const ROWS = Object.keys(RUNNERS).flatMap((runner) =>
  CHANGES.filter(({ needs }) => !needs || RUNNERS[runner][needs] !== undefined).flatMap((change) =>
    (change.red ? [true] : [false, true]).flatMap((red) =>
      (change.storedRuns ? [true] : [true, false]).map((corpus) => {
        const title = `${runner}, ${red ? "red" : "green"} main, ${corpus ? "corpus" : "no corpus"}: ${change.name}`;
        return { title, runner, change, red, corpus };
      }),
    ),
  ),
);

/** A repository of `project` under `scratch`, committed on main, and the means to change it and to run testenv there. */
export async function checkOut(runner, project, { scratch, cli }) {
  const folder = mkdtempSync(join(scratch, "row-"));
  const [cwd, world] = [join(folder, "shop"), join(folder, "world")];
  mkdirSync(world);
  installRunners(cwd);
  const git = (...args) =>
    execa("git", ["-c", "user.name=test", "-c", "user.email=test@example.invalid", ...args], { cwd });
  let written = [];
  const commit = async (files) => {
    for (const name of written) rmSync(join(cwd, name));
    written = Object.keys(files);
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
    await git("add", "-A");
    await git("commit", "-q", "-m", "change");
  };
  await git("init", "-q", "-b", "main");
  await commit(filesOf(runner, project));
  const plain = { NO_COLOR: "1", FORCE_COLOR: undefined, PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" };
  const env = { ...plain, WORLD: world, DOCKER_HOST: "unix:///nonexistent/docker.sock" };
  return {
    folder,
    testenv: (...args) => execa(process.execPath, [cli, ...args], { cwd, env, reject: false }),
    async propose(changed) {
      await git("switch", "-qc", "change");
      await commit({ ...filesOf(runner, changed), "README.md": "A change.\n" });
    },
    /** Sets how the outside answers, and counts its questions from nothing. */
    answer(answers = {}) {
      rmSync(world, { recursive: true });
      mkdirSync(world);
      for (const [name, text] of Object.entries(answers)) writeFileSync(join(world, name), text);
    },
    casesRun: () => (existsSync(join(world, "counter.asked")) ? statSync(join(world, "counter.asked")).size : 0),
  };
}

/** Resolves to the gate's decision, what it said, and how many cases it ran. */
export async function play({ runner, change, red, corpus }, place) {
  const project = mainProject(red);
  change.main?.(project, RUNNERS[runner]);
  const repo = await checkOut(runner, project, place);
  const stored = join(repo.folder, "corpus");
  for (let run = 0; corpus && run < (change.storedRuns ?? 1); run++) await repo.testenv("gate", "--corpus", stored);
  change.edit(project, RUNNERS[runner]);
  await repo.propose(project);
  repo.answer(change.world);
  const { stdout, stderr } = await repo.testenv(
    "gate",
    "--json",
    "--base",
    "main",
    ...(corpus ? ["--corpus", stored] : []),
  );
  const decision = stdout ? JSON.parse(stdout).decision : "crashed";
  return { decision, said: stderr, cases: repo.casesRun(), folder: repo.folder };
}
