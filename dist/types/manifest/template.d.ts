import { type FixedName } from "./placeholder.js";
export type { FixedName };
/** Where placeholders get their values. Each function throws a clear error for a name it does not know. */
export interface Scope {
    fixed(name: FixedName): string;
    /** By key: `api`, `db_5432`. */
    port(key: string): number;
    secret(name: string): string;
    param(name: string): string;
    /** Responses of earlier steps, by name. */
    values: ReadonlyMap<string, unknown>;
    /** What came with each of those responses (`status`, `headers`, `stdout`...), for a field that its body lacks. */
    replies?: ReadonlyMap<string, Record<string, unknown>>;
}
/** `encode` is applied to each value, never to the text around it. */
export declare function renderText(template: string, scope: Scope, encode?: (value: string) => string): string;
export declare function renderEach(templates: Record<string, string> | undefined, scope: Scope): Record<string, string>;
/** The source of a regular expression in which each value matches only itself. */
export declare function renderPattern(template: string, scope: Scope): string;
/** Fills every string in a JSON value. A `{{step.field}}` alone in a string keeps its type. */
export declare function renderValue(template: unknown, scope: Scope): unknown;
/** Fills a body that was written as text. Where that text is JSON, each value stays one JSON string or value. */
export declare function renderBody(template: string, scope: Scope): string;
/** Escapes each value for the part of the URL or HTTP target that it lands in. */
export declare function renderUrl(template: string, scope: Scope): string;
/** A sh script in which no value can be more than text, and the variables through which it reads them. */
export declare function renderShell(template: string, scope: Scope): {
    script: string;
    env: Record<string, string>;
};
