export type FixedName = "slot" | "src" | "workdir" | "profile" | "project" | "slot_data_path" | "docker_host";

/** Where placeholders get their values. Each function throws a clear error for a name it does not know. */
export interface Scope {
  fixed(name: FixedName): string;
  /** By key: `api`, `db_5432`. */
  port(key: string): number;
  secret(name: string): string;
  param(name: string): string;
  /** Responses of earlier steps, by name. */
  values: ReadonlyMap<string, unknown>;
}

export function renderText(_template: string, _scope: Scope): string {
  throw new Error("SEAM");
}

/** Fills every string in a JSON value. A `{{step.field}}` alone in a string keeps its type. */
export function renderValue(_template: unknown, _scope: Scope): unknown {
  throw new Error("SEAM");
}

/** Escapes each value for the part of the URL or HTTP target that it lands in. */
export function renderUrl(_template: string, _scope: Scope): string {
  throw new Error("SEAM");
}

/** A sh script in which no value can be more than text, and the variables through which it reads them. */
export function renderShell(_template: string, _scope: Scope): { script: string; env: Record<string, string> } {
  throw new Error("SEAM");
}
