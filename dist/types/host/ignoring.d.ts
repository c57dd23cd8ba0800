/** Whether the lines of a `.dockerignore` leave out a relative path. The last line that matches counts. */
export declare function ignoring(lines: string[]): (path: string) => boolean;
