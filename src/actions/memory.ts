import type { Scope } from "../manifest/template.js";
import { Cookies } from "./http/cookies.js";
import type { Reply } from "./reply.js";

/** What later calls keep of earlier ones: values and cookies. */
export class Memory {
  readonly scope: Scope;
  readonly cookies: Cookies;
  private values: Map<string, unknown>;

  /** It starts with what `shared` holds, and never changes that. */
  constructor(base: Scope, shared?: Memory) {
    this.cookies = new Cookies(shared?.cookies);
    this.values = new Map(shared?.values);
    this.scope = {
      fixed: (name) => base.fixed(name),
      port: (key) => base.port(key),
      secret: (name) => base.secret(name),
      param: (name) => base.param(name),
      values: this.values,
    };
  }

  remember(name: string, reply: Reply): void {
    this.values.set(name, reply.value);
  }
}
