import type { Scope } from "../manifest/template.js";
import type { Reply } from "./reply.js";

/** The replies of earlier steps, which later ones read as `{{step.field}}`. */
export class StepValues {
  scope: Scope;
  private own: { values: Map<string, unknown>; replies: Map<string, Record<string, unknown>> } | undefined;

  /** It starts with what `shared` holds, and never changes that. */
  constructor(
    base: Scope,
    readonly shared?: StepValues,
  ) {
    this.scope = shared?.scope ?? base;
  }

  remember(name: string, reply: Reply): void {
    if (this.own === undefined) {
      this.own = { values: new Map(this.scope.values), replies: new Map(this.scope.replies) };
      this.scope = { ...this.scope, ...this.own };
    }
    this.own.values.set(name, reply.value);
    this.own.replies.set(name, { ...reply.fields(), text: reply.body.text?.trim() });
  }
}
