import type { Scope } from "../manifest/template.js";
import { Cookies } from "./http/cookies.js";
import type { Reply } from "./reply.js";

/** What later calls keep of earlier ones: values and cookies. */
export class Memory {
  readonly scope: Scope;
  readonly cookies: Cookies;
  private readonly values: Map<string, unknown>;
  private readonly replies: Map<string, Record<string, unknown>>;

  /** It starts with what `shared` holds, and never changes that. */
  constructor(base: Scope, shared?: Memory) {
    this.cookies = new Cookies(shared?.cookies);
    this.values = new Map(shared?.values);
    this.replies = new Map(shared?.replies);
    const { fixed, port, secret, param } = base;
    this.scope = { fixed, port, secret, param, values: this.values, replies: this.replies };
  }

  remember(name: string, reply: Reply): void {
    this.values.set(name, reply.value);
    this.replies.set(name, besideBody(reply));
  }
}

/** What `{{step.NAME}}` reads when the body has no such field. */
function besideBody({ ending, body, value }: Reply): Record<string, unknown> {
  const text = body.text?.trim();
  if (ending.kind === "http") return { status: ending.status, headers: ending.headers, body: value, text };
  if (ending.kind === "tool") return { text };
  return { exitCode: ending.exitCode, stdout: text, stderr: ending.stderr.text?.trim(), text };
}
