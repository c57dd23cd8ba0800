#!/usr/bin/env node
const args = process.argv.slice(2);

if (args.length === 0 && process.env.INPUT_COMMAND !== undefined) {
  await (await import("./github/main.js")).main();
} else if (args[0] === "__watchdog") {
  await (await import("./watchdog/main.js")).main(args.slice(1));
  // Teardown commands that lost their run to a sweep can leave a guard's socket open.
  process.exit();
} else if (args[0] === "__guards") {
  await (await import("./watchdog/guards.js")).main(args.slice(1));
} else if (args[0] === "__compose") {
  await (await import("./providers/compose/script/shim.js")).askRun(args.slice(1));
} else if (args[0] === "__forward") {
  await (await import("./providers/kubernetes/stack/forwarder.js")).main(args.slice(1));
} else if (args[0] === "__cache") {
  await (await import("./github/cache/client.js")).main(args.slice(1));
} else {
  await (await import("./cli/main.js")).main(args);
}
