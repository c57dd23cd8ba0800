import { type Diagnosis } from "./diagnosis.js";
/** Looks at all that a run needs, and changes nothing. With no manifest it looks at the machine alone. */
export declare function doctor(given: string | undefined, chosenProfile: string | undefined): Promise<Diagnosis[]>;
