/** Ctrl-C this often in quick succession ends a command that has taken it for itself. */
const INSISTENT = { presses: 3, withinMs: 2_000 };

/** After an interrupt, how long platforms and teardown commands are waited for. The watchdog does the rest. */
export const CLEAN_UP_MS = 3_800;
/** After this long the process exits, whatever it still waits for. */
const EXIT_AFTER_MS = 4_700;
/** Under `npm run`, one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 150;
const EXIT_CODE = 130;

let interruptedAt: number | undefined;
let controller: AbortController | undefined;
/** The times of each Ctrl-C, while a command in the foreground has them. */
let deferred: number[] | undefined;

export class Interrupt extends Error {
  constructor(readonly signal: NodeJS.Signals) {
    super(`interrupted by ${signal}`);
  }
}

/**
 * Aborted by SIGINT, SIGTERM or SIGHUP. From the first call on, those no longer end the process: the caller cleans
 * up and exits. A second SIGINT or SIGTERM ends it at once, and leaves the clean-up to the watchdog.
 */
export function interruptSignal(): AbortSignal {
  if (controller === undefined) {
    controller = new AbortController();
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(name, () => interrupt(name));
  }
  return controller.signal;
}

/** Holds SIGINT back until the returned function is called. With `deliver`, one that came meanwhile then interrupts. */
export function deferInterrupts(): (options: { deliver: boolean }) => void {
  const presses: number[] = [];
  deferred = presses;
  return ({ deliver }) => {
    deferred = undefined;
    if (deliver && presses.length > 0 && interruptedAt === undefined) interrupt("SIGINT");
  };
}

/** Aborted this long after `signal` is, or after now if it already is. */
export function abortsAfter(signal: AbortSignal, ms: number): AbortSignal {
  const later = new AbortController();
  const startClock = (): unknown => setTimeout(() => later.abort(signal.reason), ms).unref();
  if (signal.aborted) startClock();
  else signal.addEventListener("abort", startClock, { once: true });
  return later.signal;
}

function interrupt(name: NodeJS.Signals): void {
  if (interruptedAt !== undefined) {
    if (name !== "SIGHUP" && performance.now() - interruptedAt > ECHO_MS) exitNow();
    return;
  }
  if (name === "SIGINT" && deferred !== undefined) {
    deferred.push(performance.now());
    if (deferred.filter((at) => performance.now() - at < INSISTENT.withinMs).length < INSISTENT.presses) return;
  }
  interruptedAt = performance.now();
  setTimeout(exitNow, EXIT_AFTER_MS).unref();
  controller?.abort(new Interrupt(name));
}

function exitNow(): never {
  process.stderr.write("\ninterrupted; any clean-up goes on in the background\n");
  process.exit(EXIT_CODE);
}
