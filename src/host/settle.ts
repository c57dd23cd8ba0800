/** Like `Promise.all`, but nothing is still at work, and making things, when release begins. */
export async function allSettledOrThrow(tasks: Promise<unknown>[]): Promise<void> {
  for (const outcome of await Promise.allSettled(tasks)) if (outcome.status === "rejected") throw outcome.reason;
}
