import type { Socket } from "node:net";
import { connectTo, onLines, sendLine } from "./lines.js";
import type { AgentHello, Denial, RelayMessage, RelayRequest } from "./protocol.js";

/** A process's connection to a relay. It keeps the process alive only while an answer is due. */
export class RelayClient {
  private readonly waiting: ((agent: AgentHello | undefined) => void)[] = [];

  private constructor(
    readonly folder: string,
    private readonly socket: Socket,
    onDenied: (port: Denial) => void,
  ) {
    onLines<RelayMessage>(socket.unref(), (message) => {
      if (message.type === "denied") return onDenied(message.port);
      this.waiting.shift()?.(message.agent);
      if (this.waiting.length === 0) socket.unref();
    });
    socket.once("close", () => {
      for (const resolve of this.waiting.splice(0)) resolve(undefined);
    });
  }

  /** Undefined when no relay answers in the folder. */
  static connect(folder: string, onDenied: (port: Denial) => void): Promise<RelayClient | undefined> {
    return connectTo(folder, "relay.sock").then(
      (socket) => new RelayClient(folder, socket, onDenied),
      () => undefined,
    );
  }

  /** Undefined when the relay has gone. */
  ask(request: RelayRequest): Promise<AgentHello | undefined> {
    return new Promise((resolve) => {
      if (!this.socket.writable) return resolve(undefined);
      this.waiting.push(resolve);
      sendLine(this.socket.ref(), request);
    });
  }

  close(): void {
    this.socket.destroy();
  }
}
