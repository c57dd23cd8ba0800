/** One call of a stack trace, with the lines that belong to it. */
interface Frame {
  /** The line that names its place. */
  place: number;
  /** What is shown of it. */
  shown: number[];
  from: number;
  to: number;
}

/** Patterns see only the start of a line, so that a long one costs no more than a short one. */
const LONGEST_MATCHED = 1000;

const PYTHON = /^\s*File ".*", line \d+(?:, in \S+)?$|^\S+\.py:\d+: in \S+$/;
/** Node, the JVM, .NET and Rust; Ruby; PHP. */
const ONE_LINE =
  /^\s+(?:at (?:.*[(:]|\S+$)|❯ .*:\d+$)|:\d+:in [`'][^']*'$|^\s+(?:from|#) \S+:\d+$|^#\d+ (?:\S+\(\d+\): |\{main\}|\[internal)|^\s+\d+: +(?:0x\w+ - |<?\w+::|_\w+$)/;
/** Under the line that names the function. */
const GO = /^\t\S+\.(?:go|s):\d+(?: |$)/;
/** Ends a frame for which pytest has printed the arguments and the whole function. */
const PYTEST_PLACE = /^\S+\.py:\d+:(?: \w*)?$/;
const PYTEST_START = /^(?:_ _ _|_+ .* _+$|During handling of|The above exception)/;
const BETWEEN_FRAMES = /^\s*$|^(?:_ )+_? ?$|^goroutine \d+ .*:$/;
const LEFT_OUT = /^\s+\.\.\. \d+ (?:more|lines|common frames)/;
const LIBRARY =
  /node_modules|\bnode:|(?:site|dist)-packages\/|\/gems\/|vendor\/|\/usr\/(?:local\/)?(?:lib|bin|go|share)\/|\/rustc\/|\/\.cargo\/|\/pkg\/mod\/|<(?:frozen |internal:|anonymous>\)?$)|^\S+ \(\d[\w.]*\) |at (?:java[x.]|jdk\.|sun\.|System\.|Microsoft\.|org\.(?:junit|springframework|apache|hibernate|gradle)\.)|^\s+\d+: |\/(?:csu|sysdeps)\//;

/** Leaves of each stack trace the frames in the project's own code: the first and the last, past `mostOwn`. */
export function foldTraces(text: string, mostOwn = 2): string {
  const lines = text.split(/\r?\n/);
  const heads = lines.map((line) => line.slice(0, LONGEST_MATCHED));
  const pieces: string[][] = [];
  let next = 0;
  for (const trace of tracesIn(heads)) {
    const [from, to] = [trace[0]?.from ?? 0, (trace.at(-1)?.to ?? 0) + 1];
    const own = trace.filter(({ place }) => !LIBRARY.test(heads[place] ?? ""));
    const chosen = own.length > mostOwn ? [own[0], own.at(-1)] : own;
    const shown = new Set(chosen.flatMap((frame) => frame?.shown ?? []));
    // pytest prints what was raised inside the last frame, marked with E.
    const kept = lines.slice(from, to).filter((line, nth) => shown.has(from + nth) || line.startsWith("E "));
    const count = to - from - kept.length;
    pieces.push(lines.slice(next, from), kept, count > 1 ? [`    ... ${count} more lines of the trace`] : []);
    next = to;
  }
  return [...pieces, lines.slice(next)].flat().join("\n");
}

/** Whether a line names a frame's place, or counts frames that are left out. */
export function isOfTrace(line: string): boolean {
  const head = line.slice(0, LONGEST_MATCHED);
  return [PYTHON, ONE_LINE, GO, PYTEST_PLACE, LEFT_OUT].some((pattern) => pattern.test(head));
}

/** Each run of frames. */
function tracesIn(lines: string[]): Frame[][] {
  const traces: Frame[][] = [];
  let free = 0;
  for (let at = 0; at < lines.length; at++) {
    const frame = frameAt(lines, at, free);
    if (!frame) continue;
    const isNext = lines.slice(free, frame.from).every((line) => BETWEEN_FRAMES.test(line) || LEFT_OUT.test(line));
    if (!isNext || traces.length === 0) traces.push([]);
    traces.at(-1)?.push(frame);
    at = frame.to;
    free = at + 1;
  }
  return traces;
}

/** The frame whose place is on this line. The lines from `free` on belong to no other. */
function frameAt(lines: string[], place: number, free: number): Frame | undefined {
  const line = lines[place] ?? "";
  if (PYTHON.test(line)) {
    let to = place;
    while (indentOf(lines[to + 1] ?? "") > indentOf(line) && !LEFT_OUT.test(lines[to + 1] ?? "")) to++;
    return { place, from: place, to, shown: to > place ? [place, place + 1] : [place] };
  }
  if (GO.test(line)) return { place, from: Math.max(free, place - 1), to: place, shown: [place - 1, place] };
  if (ONE_LINE.test(line)) return { place, from: place, to: place, shown: [place] };
  if (!PYTEST_PLACE.test(line)) return undefined;
  let from = place;
  while (from > free && !PYTEST_START.test(lines[from - 1] ?? "")) from--;
  const marked = lines.slice(from, place).findLastIndex((each) => each.startsWith(">  "));
  if (marked < 0) return { place, from: place, to: place, shown: [place] };
  return { place, from, to: place, shown: [from + marked, place] };
}

function indentOf(line: string): number {
  return line.search(/\S/);
}
