import { UnreachableError } from "../../errors.js";
import { renderText } from "../../manifest/template.js";
import type { Finding, Status } from "../../result/schema.js";
import type { CheckContext } from "../context.js";
import { couldNotTell, fail, listed, pass, skip } from "../finding.js";

/** A slot such as `dev` is in most data by chance, so the project's whole name stands in for it. */
const SHORTEST_TELLING_SLOT = 6;

export async function liveDataClean(check: CheckContext): Promise<Finding> {
  const { loaded, place, scope } = check.context;
  const { data = [], markers = [], queries = [], required } = loaded.manifest.live ?? {};
  const configured = data.length + markers.length + queries.length > 0;
  if (!check.asked && !configured && !loaded.manifest.phases.teardown?.isolationChecks) {
    return skip(
      "live data is searched only when asked for, as with teardown.isolationChecks.liveDataTestArtifactsZero: true",
    );
  }
  const [{ searchHostPath }, { askQuery }] = await Promise.all([import("./files.js"), import("./queries.js")]);
  const slot = place.slot.length >= SHORTEST_TELLING_SLOT ? place.slot : place.project;
  const needles = [...new Set([slot, ...markers.map((marker) => renderText(marker, scope))])].filter(Boolean);

  const onPlatform = await check.platform.searchLiveData(needles, check).catch((error: unknown) => {
    // Host paths and queries can stand for a live stack that runs on no platform.
    const canDoWithout = data.length + queries.length > 0 && check.context.ledger.record.platforms.length === 0;
    if (error instanceof UnreachableError && canDoWithout) return undefined;
    throw error;
  });
  if (required && onPlatform?.absent) return couldNotTell(`live.required is set, and ${onPlatform.absent}`);
  const hasLive = onPlatform !== undefined && onPlatform.absent === undefined;
  const findings = onPlatform?.findings ?? [];
  for (const path of data) findings.push(await searchHostPath(path, needles, hasLive || required === true, check));
  for (const query of queries) findings.push(await askQuery(query, check));
  if (findings.length > 0) return summary(findings, needles);
  return pass(onPlatform?.absent ?? "found no volume or writable bind of the live stack to search");
}

function summary(findings: Finding[], needles: string[]): Finding {
  const details = (...statuses: Status[]): string =>
    listed(
      statuses.flatMap((wanted) => findings.filter(({ status }) => status === wanted)).map(({ detail }) => detail),
      "; ",
    );
  if (details("fail")) return fail(details("fail", "error"));
  if (details("error")) return couldNotTell(details("error"));
  if (!details("pass")) return skip(details("skip"));
  return pass(`no trace of ${listed(needles.map((needle) => `"${needle}"`))} in live data: ${details("pass", "skip")}`);
}
