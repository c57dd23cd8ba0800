/** `hasParent`: only the path's last step is missing, from an object or an array. */
export type FieldReading = {
    found: true;
    value: unknown;
} | {
    found: false;
    message: string;
    hasParent?: boolean;
};
/** Reads `a.b`, `items.0.id`, `items[-1]`, `items.length` or `["a.b"]` from a JSON value. An empty path is the whole. */
export declare function readField(root: unknown, path: string): FieldReading;
export declare function isMap(value: unknown): value is Record<string, unknown>;
/** Undefined when the text is anything but a JSON object. */
export declare function parseMap(text: string): Record<string, unknown> | undefined;
