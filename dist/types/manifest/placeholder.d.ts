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
});
/** Literal text, or a placeholder. */
export type Part = string | Placeholder;
/** The names of the steps whose responses can be read. */
export interface StepNames {
    has(name: string): boolean;
}
/** `{{anything}}`, or `{name}` unless it is the shell's `${name}`. */
export declare const BRACES: RegExp;
/** Splits a template. Braces that are no placeholder of ours stay in the literal text. */
export declare function parseTemplate(template: string, steps?: StepNames): Part[];
export declare function placeholdersIn(template: string, steps?: StepNames): Placeholder[];
/** A service's name as it stands in a port placeholder. */
export declare function portKey(service: string, containerPort?: number): string;
