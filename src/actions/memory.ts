import type { Scope } from "../manifest/template.js";
import { Cookies } from "./http/cookies.js";
import type { Reply } from "./reply.js";

/** What later calls keep of earlier ones: values and cookies. */
export class Memory {
  scope: Scope;
  readonly cookies: Cookies;
  private own: { values: Map<string, unknown>; replies: Map<string, Record<string, unknown>> } | undefined;

  /** It starts with what `shared` holds, and never changes that. */
  constructor(base: Scope, shared?: Memory) {
    this.cookies = new Cookies(shared?.cookies);
    this.scope = shared?.scope ?? base;
  }

  remember(name: string, reply: Reply): void {
    if (this.own === undefined) {
      this.own = { values: new Map(this.scope.values), replies: new Map(this.scope.replies) };
      this.scope = { ...this.scope, ...this.own };
    }
    this.own.values.set(name, reply.value);
    this.own.replies.set(name, besideBody(reply));
  }
}

/** What `{{step.NAME}}` reads when the body has no such field. */
function besideBody({ ending, body, value }: Reply): Record<string, unknown> {
  const text = body.text?.trim();
  if (ending.kind === "http") return { status: ending.status, headers: ending.headers, body: value, text };
  if (ending.kind === "tool") return { text };
  return { exitCode: ending.exitCode, stdout: text, stderr: ending.stderr.text?.trim(), text };
}
