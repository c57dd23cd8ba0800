import { join } from "node:path";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { folder, root } from "./repo.js";

const FORWARD = `
  const net = require("net");
  net.createServer({ allowHalfOpen: true }, (client) => {
    const engine = net.connect({ path: "/var/run/docker.sock", allowHalfOpen: true });
    client.on("error", () => engine.destroy()).pipe(engine.on("error", () => client.destroy())).pipe(client);
  }).listen(process.argv[1], () => console.log(process.env.DOCKER_CONFIG));
  process.stdin.resume().on("end", () => process.exit());`;

/** An engine that no other test uses, so it may be emptied. Its ports cannot be reached from here. */
export async function secondEngine(store) {
  const socket = join(folder(), "engine.sock");
  const options = { env: { ENGINE: "28", STORE: store, IMAGES: "testbox" } };
  const engine = execa(join(root, "scripts/with-engine"), [process.execPath, "-e", FORWARD, socket], options);
  onTestFinished(async () => {
    engine.stdin.end();
    await engine;
  });
  const { value: DOCKER_CONFIG } = await engine.iterable()[Symbol.asyncIterator]().next();
  const env = { DOCKER_HOST: `unix://${socket}`, DOCKER_CONFIG };
  return { env, docker: async (...args) => (await execa("docker", args, { env })).stdout };
}
