/** The release. A test holds it to package.json. */
export declare const VERSION = "1.0.0";
