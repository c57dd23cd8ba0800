/** Every spelling of a value that programs commonly print, the value itself first. */
export declare function formsOf(value: string): Set<string>;
/** The lines of a multi-line value that say something by themselves: a logger may put a prefix before each. */
export declare function tellingLines(value: string): string[];
export declare function jsonEscaped(text: string): string;
