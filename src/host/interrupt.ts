let controller: AbortController | undefined;

/**
 * Aborted by SIGINT, SIGTERM or SIGHUP. From the first call on, those no longer end the process: the caller cleans
 * up and exits. A second signal changes nothing, since clean-up is already in a hurry.
 */
export function interruptSignal(): AbortSignal {
  if (controller === undefined) {
    controller = new AbortController();
    for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
      process.on(name, () => controller?.abort(new Error(`interrupted by ${name}`)));
    }
  }
  return controller.signal;
}
