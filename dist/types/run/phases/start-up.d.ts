import type { PhaseRun } from "./task.js";
/** Reports what kept the run from its platform or its ports, or a launch that no provider can enforce. */
export declare function requireClaim({ session }: PhaseRun): Promise<void>;
export declare function checkSecrets({ session, caller, result }: PhaseRun): Promise<"stop" | undefined>;
export declare function steps({ caller, context, phase }: PhaseRun): Promise<void>;
export declare function assertions({ session, caller, context, phase, result }: PhaseRun): Promise<void>;
export declare function planLaunch({ session, caller, context, result }: PhaseRun): Promise<void>;
export declare function beginLaunch({ session, context }: PhaseRun): Promise<void>;
export declare function launchStack({ session, context, result }: PhaseRun): Promise<void>;
/** Also after a failed launch, which may have failed for just what these look at. */
export declare function checkLaunch({ session, caller, result }: PhaseRun): Promise<void>;
export declare function awaitReady({ session, caller, context }: PhaseRun): Promise<void>;
/** The format lists this check under launch, but the file is only due by the end of the connection phase. */
export declare function checkEmitted({ session, caller, result }: PhaseRun): Promise<void>;
