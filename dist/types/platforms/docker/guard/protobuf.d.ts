/** The values of a message's field with this number, which holds strings or messages. */
export declare function fields(message: Buffer, number: number): Buffer[];
export declare function text(message: Buffer, number: number): string;
/** A field of type `map<string, string>`. */
export declare function textMap(message: Buffer, number: number): Map<string, string>;
