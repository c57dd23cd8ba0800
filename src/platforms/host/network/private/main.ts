/** The programs of a private network: `__network relay|agent|launch FOLDER ...`. */
export async function main([role, folder = "", ...rest]: string[]): Promise<void> {
  if (role === "launch") await (await import("./launcher.js")).launch(folder, rest);
  else if (role === "agent") await (await import("./agent.js")).runAgent(folder, rest.includes("--spawn"));
  else await (await import("./relay.js")).runRelay(folder);
}
