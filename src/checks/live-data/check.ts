import { renderText } from "../../manifest/template.js";
import { isMissing, noLiveStack } from "../../platforms/docker/checks/live-stack.js";
import { optionalEngine } from "../../platforms/docker/live/find.js";
import type { Finding, Status } from "../../result/schema.js";
import type { CheckContext } from "../context.js";
import { blind, fail, listed, pass, skip } from "../finding.js";

/** A slot such as `dev` is in most data by chance, so the project's whole name stands in for it. */
const SHORTEST_TELLING_SLOT = 6;

export async function liveDataClean(look: CheckContext): Promise<Finding> {
  const { loaded, place, scope } = look.context;
  const { data = [], markers = [], queries = [], required } = loaded.manifest.live ?? {};
  const configured = data.length + markers.length + queries.length > 0;
  if (!look.asked && !configured && !loaded.manifest.phases.teardown?.isolationChecks) {
    return skip(
      "live data is searched only when asked for, as with teardown.isolationChecks.liveDataTestArtifactsZero: true",
    );
  }
  const [{ searchHostPath, searchMounts }, { askQuery }] = await Promise.all([
    import("./files.js"),
    import("./queries.js"),
  ]);
  const slot = place.slot.length >= SHORTEST_TELLING_SLOT ? place.slot : place.project;
  const needles = [...new Set([slot, ...markers.map((marker) => renderText(marker, scope))])].filter(Boolean);

  // Host paths and queries can stand for a live stack that runs without Docker.
  const engine = await (data.length + queries.length > 0 ? optionalEngine(look.context) : look.context.engine());
  if (engine) await look.watch().widen();
  const hasLive = engine !== undefined && look.watch().watched.projects.length > 0;
  if (engine && isMissing(look)) return blind(`live.required is set, and ${noLiveStack(look)}`);

  const findings = engine ? await searchMounts(engine, needles, look) : [];
  for (const path of data) findings.push(await searchHostPath(path, needles, hasLive || required === true, look));
  for (const query of queries) findings.push(await askQuery(query, look));
  if (findings.length > 0) return summary(findings, needles);
  return pass(hasLive ? "found no volume or writable bind of the live stack to search" : noLiveStack(look));
}

function summary(findings: Finding[], needles: string[]): Finding {
  const details = (...statuses: Status[]): string =>
    listed(
      statuses.flatMap((wanted) => findings.filter(({ status }) => status === wanted)).map(({ detail }) => detail),
      "; ",
    );
  if (details("fail")) return fail(details("fail", "error"));
  if (details("error")) return blind(details("error"));
  if (!details("pass")) return skip(details("skip"));
  return pass(`no trace of ${listed(needles.map((needle) => `"${needle}"`))} in live data: ${details("pass", "skip")}`);
}
