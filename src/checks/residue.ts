import { join } from "node:path";
import type { RunInfo } from "../context.js";
import { declaredSecrets } from "../manifest/secrets.js";
import { counted } from "../result/counted.js";
import type { Finding } from "../result/schema.js";
import type { CheckContext } from "./context.js";
import { couldNotTell, fail, listed, pass, size, skip } from "./finding.js";
import { hostTree } from "./tree.js";

type Found = ReadonlySet<string>;

export async function noSecretResidue(check: CheckContext): Promise<Finding> {
  const { loaded, place, redactor, journal } = check.context;
  const environment = check.context.environment();
  const secrets = declaredSecrets(loaded.manifest, place.profile).filter(({ name }) => environment[name]);
  if (secrets.length === 0) return skip("no declared secret is set, so there is none to look for");

  const logs = await secretsInLogs(check);
  const files = await searchFolders([place.tmp, place.folder], check.context);
  const places = [
    ...[...(logs ?? [])].map(([service, found]) => [`the log of ${service}`, found] as const),
    ...files.found,
  ];
  const sightings = places.flatMap(([where, found]) =>
    secrets.filter(({ name }) => found.has(name)).map(({ name }) => ({ name, text: `${name} is in ${where}` })),
  );
  const proven = sightings.filter(({ name }) => !redactor.isWeak(name)).map(({ text }) => text);
  if (proven.length > 0) return fail(listed(proven, "; "));
  if (!logs) return couldNotTell("the services' logs could not be read");

  const searched = `${counted(logs.size, "service log")} and ${counted(files.count, "file")} (${size(files.bytes)})`;
  const detail = `searched ${searched} in the temp folder and the run's folder for ${counted(secrets.length, "secret")}`;
  if (sightings.length === 0) return pass(detail);
  const doubt = `${listed(
    sightings.map(({ text }) => text),
    "; ",
  )}; a value of under 12 characters may be there by chance`;
  journal.warn(doubt);
  return pass(`${detail}. ${doubt}`);
}

/** By service. Undefined when a stack ran, and its logs were neither saved nor can be read now. */
async function secretsInLogs({
  facts,
  caller,
  context,
  phase,
}: CheckContext): Promise<ReadonlyMap<string, Found> | undefined> {
  if (facts.secretsInLogs) return facts.secretsInLogs;
  const stack = caller.stacks.stack();
  if (!stack || phase === "teardown") return context.ledger.record.layout ? undefined : new Map();
  const search = async (service: string): Promise<[string, Found]> => {
    return [service, (await searchBytes(stack.logs(service, { signal: context.signal }), context)).found];
  };
  return new Map(await Promise.all(Object.keys(stack.layout.services).map(search)));
}

async function searchFolders(
  roots: string[],
  context: RunInfo,
): Promise<{ found: Map<string, Found>; count: number; bytes: number }> {
  const searched = { found: new Map<string, Found>(), count: 0, bytes: 0 };
  for (const root of roots) {
    for await (const { path, content } of hostTree(root, context.signal)) {
      if (!content) continue;
      const { found, bytes } = await searchBytes(content, context);
      if (found.size > 0) searched.found.set(join(root, path), found);
      searched.count++;
      searched.bytes += bytes;
    }
  }
  return searched;
}

async function searchBytes(
  chunks: AsyncIterable<Uint8Array>,
  context: RunInfo,
): Promise<{ found: Found; bytes: number }> {
  const stream = context.redactor.stream();
  let bytes = 0;
  for await (const chunk of chunks) {
    stream.push(chunk);
    bytes += chunk.length;
  }
  stream.end();
  return { found: stream.found, bytes };
}
