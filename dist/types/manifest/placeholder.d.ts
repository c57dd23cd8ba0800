export declare const FIXED_NAMES: readonly ["slot", "src", "workdir", "profile", "project", "slot_data_path", "docker_host"];
export type FixedName = (typeof FIXED_NAMES)[number];
export type Placeholder = {
    written: string;
} & ({
    kind: "fixed";
    name: FixedName;
} | {
    kind: "port";
    key: string;
} | {
    kind: "secret" | "param";
    name: string;
} | {
    kind: "value";
    step: string;
    field: string;
} | {
    kind: "row";
    text: string;
    value: unknown;
});
/** Literal text, or a placeholder. */
export type Part = string | Placeholder;
/** The names of the steps whose responses can be read. */
export interface StepNames {
    has(name: string): boolean;
}
/** `{{anything}}`, or `{name}` unless it is the shell's `${name}`. */
export declare const BRACES: RegExp;
/** `{row.NAME}` or `{row.NAME?}`, also after a `$`. A table fills these when the manifest is loaded. */
export declare const ROW_OR_SUM: RegExp;
export declare const ROW: RegExp;
/** Splits a template. Braces that are no placeholder of ours stay in the literal text. */
export declare function parseTemplate(template: string, steps?: StepNames): Part[];
export declare function placeholdersIn(template: string, steps?: StepNames): Placeholder[];
/**
 * A placeholder that holds its own value: a row's cell, with its JSON where it is not text. So an action needs nothing
 * beside it, and whatever copies or hashes one has the values too.
 */
export declare function carried(column: string, text: string, json?: string): string;
/** A template that gives just this text, whatever braces it holds. A pattern's `{3}` is left as it is. */
export declare function inert(column: string, text: string): string;
/** A template as the user would know it, with the values of its row. */
export declare function legible(template: string): string;
/** A service's name as it stands in a port placeholder. */
export declare function portKey(service: string, containerPort?: number): string;
