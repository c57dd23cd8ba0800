import { type FieldReading, readField } from "../../manifest/field.js";
import { renderText, renderValue } from "../../manifest/template.js";
import type { Judging, Reply } from "../reply.js";
import { areOfTwoKinds, differences } from "./compare.js";
import { TOO_LARGE } from "./text.js";
import { type Check, listOf } from "./unmet.js";

export function returns(templates: string | string[] | undefined, { reply, scope, show }: Judging): Check[] {
  return listOf(templates).map((template) => {
    const path = renderText(template, scope);
    const reading = read(reply, path);
    return {
      key: `returns ${template}`,
      // Only the path's last step may be missing: without `user`, nothing is known of `user.password`.
      holds: reading.found ? reading.value !== null : reading.hasParent ? false : undefined,
      tell: () => ({
        expected: `a value in ${path}`,
        denied: `no value in ${path}`,
        ...(reading.found ? { actual: show(reading.value) } : absence(reading.message, reply)),
      }),
    };
  });
}

/** A check for each difference or, under `not`, one for all of them. */
export function json(template: unknown, { reply, scope, show, isNegated }: Judging): Check[] {
  if (template === undefined) return [];
  const subset = renderValue(template, scope);
  const whole = (holds: boolean | undefined, missing?: string): Check[] => {
    const tell: Check["tell"] = () => ({
      expected: show(subset),
      denied: `JSON that is not like ${show(subset)}`,
      ...(missing === undefined ? { actual: show(reply.value) } : absence(missing, reply)),
    });
    return [{ key: "json", holds, tell }];
  };
  if (!reply.isJson) return whole(undefined, notJson(reply));
  const all = differences(subset, reply.value, "");
  if (isNegated) {
    const unfit = all.find(({ isLacking, wanted, found }) => isLacking || areOfTwoKinds(wanted, found));
    if (!unfit) return whole(all.length === 0);
    const { path, found, hint } = unfit;
    return whole(
      undefined,
      hint ? `there is no field "${path}"${hint()}` : `${path || "the response"} is ${show(found)}`,
    );
  }
  return all.map(({ path, wanted, found, hint }) => ({
    key: `json ${path}`,
    holds: false,
    tell: () => ({
      expected: `${path ? `${path} = ` : ""}${show(wanted)}`,
      denied: "",
      actual: hint === undefined ? show(found) : `no such field${hint()}`,
    }),
  }));
}

export function read(reply: Reply, path: string | undefined): FieldReading {
  if (reply.value === undefined || (path && !reply.isJson)) return { found: false, message: notJson(reply) };
  return readField(reply.value, path ?? "");
}

export function notJson(reply: Reply): string {
  return reply.value === "" ? "the response is empty" : "the response is not JSON";
}

export function absence(why: string, reply: Reply): { actual: string; unseen?: boolean } {
  return reply.value === undefined ? { actual: TOO_LARGE, unseen: true } : { actual: `none: ${why}` };
}
