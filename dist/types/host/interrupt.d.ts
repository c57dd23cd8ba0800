/**
 * Aborted by SIGINT, SIGTERM or SIGHUP. From the first call on, those no longer end the process: the caller cleans
 * up and exits. A second signal changes nothing, since clean-up is already in a hurry.
 */
export declare function interruptSignal(): AbortSignal;
