/** Pages and fonts (`support`) and `json` come with programs, but on their own they could as well be data. */
export type FileType = "database" | "log" | "report" | "program" | "setting" | "support" | "json" | "placeholder" | "other";
/** These keep an empty folder in git. What else is in that folder is data. */
export declare const KEEPERS: RegExp;
/** Files that a database server keeps at the top of its folder. */
export declare const SERVER_MARKERS: RegExp;
/** Files at the top of a project, a built site or an environment. */
export declare const PROJECT_MARKERS: RegExp;
/** Where package managers, compilers and editors put their files. */
export declare const TOOL_FOLDERS: RegExp;
/** Where test runners put their reports. */
export declare const REPORT_FOLDERS: RegExp;
/** Folders of logs, caches and test reports: a program does without them, and they may hold real data. */
export declare const DISPOSABLE_FOLDERS: RegExp;
/** `header` gives the file's first bytes, as Latin-1. */
export declare function typeOfFile(name: string, header: () => string): FileType;
