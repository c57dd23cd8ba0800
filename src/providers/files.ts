import type { Stack } from "./provider.js";

export async function fetchFiles(
  stack: Stack,
  service: string,
  wanted: { globs: string[]; into: string },
): Promise<void> {
  await (stack.fetchFiles
    ? stack.fetchFiles(service, wanted)
    : stack.exec(service, { argv: ["true"], collect: wanted }));
}
