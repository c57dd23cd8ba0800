/** The named pipe, in the network's folder, on which a launcher announces its process id. */
export declare const LAUNCHERS_PIPE = "launchers";
/**
 * Stands on the host for a command that the agent runs in the container: its streams, signals and exit code. A shell
 * script, since Node takes ten times as long to start. Its arguments are the network's folder and the command.
 *
 * It has named pipes of its own. On PID.to (3) it sends the request and then each signal, as fields that end in NUL.
 * On PID.from (4) it gets lines. PID.0 to PID.2 (5 to 7) carry each stream that the agent cannot open for itself.
 */
export declare const LAUNCHER: string;
