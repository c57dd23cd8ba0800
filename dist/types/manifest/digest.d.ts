/** A short hash. node:crypto is loaded only here, since it takes longer to load than most manifests do. */
export declare function digest(text: string, length: number): string;
