/** A file of the built package: `index.js` for the watchdog, `sidecar/index.js` for the egress sidecar. */
export declare function bundledFile(name: string): string;
