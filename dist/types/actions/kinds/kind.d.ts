import type * as z from "zod/mini";
import type { Findings } from "../../manifest/loader/findings.js";
import type { PlacedMap } from "../../manifest/walk.js";
/** What is known of one kind of call without running it. `validate` loads this, so it must stay cheap. */
export interface CallKind<Invoke = object> {
    /** The required key of `schema` by which an `invoke` is known to be of this kind. */
    key: string;
    /** What messages call it, such as "a command". */
    noun: string;
    schema: z.ZodMiniType;
    /** The schema's name under `definitions` in the JSON Schema. */
    schemaId: string;
    /** The keys of `expect` that not every kind takes. Its `Reply` judges them. */
    expects: z.core.$ZodShape;
    /** The one of them that says how the call must end. Without it, success is expected. */
    endingKey?: string;
    defaultTimeoutSeconds: number;
    /** The key whose value is a TARGET. It is validated, and the service's port is published. */
    targetKey?: string;
    /** Whether it goes to a server of `connections`. */
    usesConnections?: boolean;
    /** Where it starts a program. Only a kind that starts one can write a `junit` report. */
    runsOn?(invoke: Invoke): "host" | "service";
    /** The call in one line. */
    describe(invoke: Invoke): string;
    /** Checks one `invoke` for what the schema cannot see. Any of its values may be null. */
    auditCall?(invoke: PlacedMap, findings: Findings): void;
    /** Checks that need the whole manifest. `calls` is everything that has an `invoke`, of any kind. */
    auditManifest?(manifest: unknown, calls: readonly PlacedMap[], findings: Findings): void;
}
