import { readdirSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { LAUNCHER } from "../../../../src/platforms/host/network/private/launcher.js";
import { serveLaunchers } from "../../../../src/platforms/host/network/private/spawner.js";
import { folder } from "../../../support/repo.js";
import { isRunning, written } from "../../../support/traces.js";

test.each([["/bin/sh"], ["/bin/bash", "--posix"]])(
  "under %s a launcher stands for its command",
  async (shell, ...flags) => {
    const [network, cwd] = [folder(), folder()];
    serveLaunchers(network);
    const launch = (argv, options) =>
      execa(shell, [...flags, "-c", LAUNCHER, "sh", network, ...argv], { cwd, reject: false, ...options });

    const env = { "ODD-NAME": `é\n${"x".repeat(100_000)}=`, PATH: "/nowhere" };
    const report = 'console.log(JSON.stringify([process.argv.slice(1), process.env["ODD-NAME"], process.env.PATH]))';
    const reported = await launch([process.execPath, "-e", report, "", "a b\n'"], { env });
    expect(JSON.parse(reported.stdout)).toEqual([["", "a b\n'"], ...Object.values(env)]);

    const input = "line\n".repeat(200_000);
    const copied = await launch(["sh", "-c", "cat; pwd >&2; exit 7"], { input, stripFinalNewline: false });
    expect([copied.stdout === input, copied.stderr, copied.exitCode]).toEqual([true, `${cwd}\n`, 7]);
    expect((await launch(["./missing"])).exitCode).toBe(126);

    const trapping = launch(["sh", "-c", "trap 'echo bye; exit 5' TERM; echo >ready; sleep 600 & wait"]);
    await written(cwd, "ready");
    trapping.kill("SIGTERM");
    expect(await trapping).toMatchObject({ stdout: "bye", exitCode: 5 });

    // What it leaves running ends with the launcher's process group.
    const leaving = launch(["sh", "-c", "sleep 600 >/dev/null 2>&1 & echo $!"], { detached: true });
    const pid = Number((await leaving).stdout);
    expect(isRunning(pid)).toBe(true);
    process.kill(-leaving.pid, "SIGTERM");
    await expect.poll(() => isRunning(pid)).toBe(false);
    expect(readdirSync(network)).toEqual(["launchers"]);
  },
);
