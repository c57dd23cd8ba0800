/** A file of the built package: `index.js` for the watchdog, `sidecar/index.js` for the egress gate. */
export declare function bundledFile(name: string): string;
