export type OutputSink = (chunk: Buffer, stream: "stdout" | "stderr") => void;

export interface Exit {
  /** 128 + the signal's number when one ended it. */
  exitCode: number;
  timedOut: boolean;
}

/** A process group, with what tells it from a later one of the same id. */
export interface Group {
  pid: number;
  startTime: string;
}

export interface Program {
  file: string;
  args: string[];
  cwd?: string;
  /** The whole environment. */
  env: Record<string, string>;
  input?: string;
  timeoutMs?: number;
  signal?: AbortSignal;
  onOutput?: OutputSink;
}

export interface Programs {
  /** A timeout or an abort ends the whole process tree. An abort rejects, as does a program that cannot start. */
  run(program: Program): Promise<Exit>;
  /** The same, with the output as text. */
  capture(program: Program): Promise<Exit & { stdout: string; stderr: string }>;
  /** Puts a process that a library started under release's care. */
  adopt(pid: number): void;
}
