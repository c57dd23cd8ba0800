import picomatch from "picomatch";

/** Whether the lines of a `.dockerignore` leave out a relative path. The last line that matches counts. */
export function ignoring(lines: string[]): (path: string) => boolean {
  const rules = lines.map((line) => {
    const glob = line.replace(/^!/, "");
    return { ignores: glob === line, matches: picomatch([glob, `${glob}/**`], { dot: true, nonegate: true }) };
  });
  return (path) => rules.findLast(({ matches }) => matches(path))?.ignores ?? false;
}
