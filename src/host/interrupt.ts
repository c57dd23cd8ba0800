/** Ctrl-C this often in quick succession ends a command that has taken it for itself. */
const INSISTENT = { presses: 3, withinMs: 2_000 };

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
 * up and exits. A second signal changes nothing, since clean-up is already in a hurry.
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
    if (deliver && presses.length > 0) interrupt("SIGINT");
  };
}

function interrupt(name: NodeJS.Signals): void {
  if (name === "SIGINT" && deferred !== undefined) {
    deferred.push(performance.now());
    if (deferred.filter((at) => performance.now() - at < INSISTENT.withinMs).length < INSISTENT.presses) return;
  }
  controller?.abort(new Interrupt(name));
}
