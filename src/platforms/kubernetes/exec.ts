import { Readable, type Writable } from "node:stream";
import type { OutputSink } from "../../host/programs.js";
import type { Terminal } from "../../providers/provider.js";
import { type Api, ApiError } from "./api.js";
import { pathIn } from "./names.js";

/** Version 5, since Kubernetes 1.30, can say that the input has ended. */
const PROTOCOLS = ["v5.channel.k8s.io", "v4.channel.k8s.io"];
const CHANNEL = { stdin: 0, stdout: 1, stderr: 2, status: 3, resize: 4, close: 255 };

export interface PodContainer {
  namespace: string;
  pod: string;
  container: string;
}

export interface PodCommand {
  argv: string[];
  input?: NodeJS.ReadableStream;
  /** Gives the program a terminal of this size. */
  terminal?: Pick<Terminal, "size" | "onResize">;
  /** Hangs up. The program may go on. */
  signal?: AbortSignal;
  onOutput?: OutputSink;
  /** Takes stdout in place of `onOutput`, and holds the program up while it is full. */
  stdout?: Writable;
}

interface Status {
  status: string;
  message?: string;
  details?: { causes?: { reason?: string; message: string }[] };
}

/** Resolves to the exit code. An `ApiError` says why the program could not be started. */
export async function execInPod(api: Api, place: PodContainer, command: PodCommand): Promise<number> {
  const { namespace, pod, container } = place;
  const { argv, input, terminal, signal, onOutput, stdout } = command;
  const tty = terminal !== undefined;
  const query = { container, command: argv, stdout: true, stderr: !tty, tty, stdin: input !== undefined };
  const socket = await api.socket(pathIn(namespace, `pods/${pod}/exec`), PROTOCOLS, { query, signal });
  let ending = "";
  socket.on("message", (message: Buffer) => {
    const data = message.subarray(1);
    if (message[0] === CHANNEL.status) ending += data;
    else if (stdout && message[0] === CHANNEL.stdout) stdout.write(data) || socket.pause();
    else if (data.length > 0) onOutput?.(data, message[0] === CHANNEL.stdout ? "stdout" : "stderr");
  });
  stdout?.on("drain", () => socket.resume());
  const send = (chunk: Buffer | string): void => {
    input?.pause();
    socket.send(Buffer.concat([Buffer.of(CHANNEL.stdin), Buffer.from(chunk)]), () => input?.resume());
  };
  const resize = (): void => {
    const { rows: Height, columns: Width } = terminal?.size() ?? {};
    socket.send(Buffer.concat([Buffer.of(CHANNEL.resize), Buffer.from(JSON.stringify({ Width, Height }))]), () => {});
  };
  terminal?.onResize(resize);
  if (terminal) resize();
  const endInput = (): void => {
    if (socket.protocol === PROTOCOLS[0]) socket.send(Buffer.of(CHANNEL.close, CHANNEL.stdin));
  };
  if (input instanceof Readable && input.readableEnded) endInput();
  input?.on("data", send).once("end", endInput);
  await new Promise((resolve) => socket.once("close", resolve).resume());
  input?.off("data", send).off("end", endInput).pause();
  signal?.throwIfAborted();
  if (ending === "") throw api.unreachable(`the connection to pod ${pod} ended before its command did`);
  const { status, message = "", details }: Status = JSON.parse(ending);
  const code = status === "Success" ? "0" : details?.causes?.find(({ reason }) => reason === "ExitCode")?.message;
  if (code === undefined) throw new ApiError(409, message);
  return Number(code);
}

/** The same, with stdout and stderr as one text. */
export async function captureInPod(
  api: Api,
  place: PodContainer,
  command: PodCommand,
): Promise<{ exitCode: number; output: string }> {
  const chunks: Buffer[] = [];
  const exitCode = await execInPod(api, place, { ...command, onOutput: (chunk) => void chunks.push(chunk) });
  return { exitCode, output: Buffer.concat(chunks).toString() };
}
