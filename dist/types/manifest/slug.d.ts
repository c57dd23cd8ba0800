/** Any text as a name that Docker, a host name and a file system all take: `a-z`, `0-9` and inner dashes. */
export declare function slug(text: string, maxLength?: number): string;
