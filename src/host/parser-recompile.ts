import { subscribe, unsubscribe } from "node:diagnostics_channel";

const CONNECTING = "undici:client:beforeConnect";

/**
 * After a few responses V8 optimises undici's WebAssembly parser, which takes longer than it ever saves us, and the
 * process cannot exit until it is done. This holds for the whole process, so the library leaves it alone.
 */
export function spareParserRecompile(): void {
  // As late as can be: with a changed flag, Node's own modules load without their code cache.
  subscribe(CONNECTING, function once() {
    unsubscribe(CONNECTING, once);
    process.getBuiltinModule("node:v8").setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
  });
}
