import { getState, saveState } from "@actions/core";
import { EXIT } from "../cli/exit.js";
import { messageOf } from "../errors.js";

export function isPostStep(): boolean {
  return getState("began") !== "";
}

/** Comes before anything that can fail: without it the post step would run the tests again. */
export function beginMainStep(): void {
  saveState("began", "true");
}

/** An `onScratch` that tells the post step what to release, should this step be killed. */
export function scratchRecorder(): (scratch: string) => void {
  const folders: string[] = [];
  return (scratch) => {
    folders.push(scratch);
    saveState("scratch", JSON.stringify(folders));
  };
}

export async function postStep(): Promise<number> {
  const folders: string[] = JSON.parse(getState("scratch") || "[]");
  if (folders.length === 0) return EXIT.pass;
  const { releaseScratch } = await import("../ownership/release.js");
  const releases = folders.map((folder) => releaseScratch(folder).catch((error) => [`${folder}: ${messageOf(error)}`]));
  const remains = (await Promise.all(releases)).flat();
  if (remains.length === 0) return EXIT.pass;
  throw new Error(
    `testenv could not remove:\n${remains.join("\n")}\nhelp: run \`testenv sweep --yes\` on this runner.`,
  );
}
