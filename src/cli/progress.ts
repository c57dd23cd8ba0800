import { progressLines } from "../report/progress.js";
import { plain } from "../report/style.js";
import type { Payloads } from "../result/journal.js";
import type { RunEvent } from "../result/schema.js";

/** Lines are gathered for this long: a write for each of a thousand quick actions costs more than they do. */
const FLUSH_MS = 40;
/** In a log, where nothing can be redrawn, silence is broken this often. */
const HEARTBEAT_MS = 5_000;

export function wantsColor(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY ? stream.hasColors() : Boolean(process.env.FORCE_COLOR) && process.env.FORCE_COLOR !== "0";
}

export interface Progress {
  show(event: RunEvent): void;
  /** Prints nothing until the returned function is called, so that a command has the output to itself. */
  pause(): () => void;
  end(): void;
}

/** Prints what has happened, and below it what the run is waiting for and since when. */
export function showProgress(stream: NodeJS.WriteStream): Progress {
  const lineOf = progressLines({ color: wantsColor(stream) });
  const erase = stream.isTTY ? "\r\u001b[K" : "";
  let lines = "";
  let doing = { what: "starting", since: Date.now() };
  let spoke = Date.now();
  let drawn = "";

  const flush = (): void => {
    const now = Date.now();
    const status = `  … ${doing.what} (${Math.round((now - doing.since) / 1000)} s)`;
    if (stream.isTTY) {
      if (lines !== "" || status !== drawn) stream.write(erase + lines + status.slice(0, (stream.columns || 80) - 1));
      drawn = status;
    } else if (lines !== "" || now - spoke >= HEARTBEAT_MS * (now - doing.since < 60_000 ? 1 : 6)) {
      stream.write(lines || `${status}\n`);
      spoke = now;
    }
    lines = "";
  };
  let timer = setInterval(flush, FLUSH_MS).unref();
  const end = (): void => {
    clearInterval(timer);
    stream.write(erase + lines);
    lines = "";
  };

  return {
    show(event): void {
      const line = lineOf(event);
      if (line !== undefined) lines += `${line}\n`;
      if (["waiting", "phase.start", "step.start", "action.start", "base.start"].includes(event.type ?? "")) {
        doing = { what: plain(event.message).split("\n")[0] ?? "", since: Date.now() };
      } else if (event.type === "service.ready" && doing.what.includes(`service ${readyService(event)} `)) {
        doing = { what: event.phase ?? "launch", since: Date.now() };
      }
    },
    pause() {
      end();
      return () => {
        // The command's last line may lack its line break, and the next redraw would erase it.
        if (stream.isTTY) stream.write("\n");
        timer = setInterval(flush, FLUSH_MS).unref();
      };
    },
    end,
  };
}

function readyService({ payload }: RunEvent): string {
  return (payload as Payloads["service.ready"]).service;
}
