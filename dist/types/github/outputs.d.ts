export declare const OUTPUTS: readonly ["verdict", "decision", "result-path", "regressions", "artifact-id"];
export declare function setOutputs(outputs: {
    [Name in (typeof OUTPUTS)[number]]?: string | number;
}): void;
export declare function writeSummary(markdown: string): void;
