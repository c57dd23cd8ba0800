import { firstFew } from "../../result/excerpt.js";
import type { Draft, Facts } from "../rule.js";

const LOOPBACK = /(?<![\w.-])(?:(?:[\w-]+\.)*localhost|127\.0\.0\.1|\[::1\]):(\d+)\b/g;

/** The run's commands and requests follow such links to the copy. A person's browser, beside a kept stack, does not. */
export function localhostSettings(draft: Draft, facts: Facts): void {
  const moved = new Set(facts.ports.flatMap(({ was }) => was));
  for (const [name, service] of draft.services) {
    const variables = Object.entries({ ...service.build?.args, ...service.environment })
      .filter(([, value]) => [...(value ?? "").matchAll(LOOPBACK)].some(([, port = ""]) => moved.has(port)))
      .map(([variable]) => variable);
    if (variables.length === 0) continue;
    const message = `the localhost address in ${firstFew(variables, 5)} leads to the copy only for the run's commands and requests`;
    draft.change("localhost", name, message);
  }
}
