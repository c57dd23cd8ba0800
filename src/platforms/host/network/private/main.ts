// A bundle of its own, for the programs of a private network: `relay|agent FOLDER ...`.
const [role, folder = "", ...rest] = process.argv.slice(2);

if (role === "agent") await (await import("./agent.js")).runAgent(folder, rest.includes("--spawn"));
else await (await import("./relay.js")).runRelay(folder);

export {};
