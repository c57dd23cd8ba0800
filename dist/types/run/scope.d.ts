import type { FixedName, Scope } from "../manifest/template.js";
import type { Ledger } from "../ownership/record.js";
/** A run's placeholders and `TESTENV_*` variables. Both follow the record, which gains the layout at launch. */
export declare class RunScope implements Scope {
    private readonly secrets;
    readonly values: Map<string, unknown>;
    private readonly record;
    private readonly ports;
    constructor(ledger: Ledger, secrets: ReadonlyMap<string, string>);
    readonly fixed: (name: FixedName) => string;
    readonly port: (key: string) => number;
    readonly secret: (name: string) => string;
    readonly param: (name: string) => string;
    variables(): Record<string, string>;
    /** `HOST:PORT` for each port placeholder of a service. */
    addresses(): Record<string, string>;
}
