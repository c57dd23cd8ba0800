import { markup } from "../markup.js";

export const STYLE = markup`
:root {
  color-scheme: light dark;
  --page: #fff; --ink: #1c2128; --quiet: #5c6673; --line: #dfe3e8; --well: #f5f6f8;
  --good: #17753a; --bad: #c4262e; --mind: #8a5a00; --bar: #3b6fd4; --service: #7d5bd0;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #12151a; --ink: #e4e8ee; --quiet: #98a2b0; --line: #2b313a; --well: #1a1e25;
    --good: #55c37a; --bad: #ff7d7d; --mind: #e3b04b; --bar: #6d9bf1; --service: #a98df0;
  }
}
* { box-sizing: border-box; }
body { max-width: 68rem; margin: 0 auto; padding: 2rem 1.5rem 4rem; background: var(--page); color: var(--ink);
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
code, pre { font: 12.5px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
pre { margin: .25rem 0; padding: .6rem .75rem; max-height: 28rem; overflow: auto; white-space: pre-wrap;
  background: var(--well); border-radius: 6px; }
img { max-width: 100%; }
p, ul { margin: .35rem 0; }
ul { padding-left: 1.2rem; }
h1 { margin: 0 0 .5rem; font-size: 1.55rem; line-height: 1.25; }
h2 { margin: 1.75rem 0 .6rem; font-size: 1.05rem; }
h3 { display: flex; flex-wrap: wrap; gap: .5rem; align-items: baseline; margin: 0; font-size: 1rem; }
h4, th { margin: .5rem 0 0; color: var(--quiet); font-size: 12px; font-weight: 600; text-align: left; }
.quiet, .place, .time, .ticks { color: var(--quiet); font-weight: 400; }

.pass, .fixed, .new { --tone: var(--good); }
.fail, .block, .regression, .new-failure, .new-flake, .not-run, .error { --tone: var(--bad); }
.flaky, .quarantined, .known-failure, .removed, .open { --tone: var(--mind); }
.skip { --tone: var(--quiet); }
header { padding-left: 1rem; border-left: 5px solid var(--tone); }
.repo { margin: 0; color: var(--quiet); font-weight: 600; }
.tally { display: flex; flex-wrap: wrap; gap: .4rem; }
.badge { padding: .1rem .55rem; border-radius: 1rem; color: var(--tone); font-size: 12px; font-weight: 600;
  white-space: nowrap; background: color-mix(in srgb, var(--tone) 13%, transparent); }

article { margin: .75rem 0; padding: .85rem 1rem; border: 1px solid var(--line); border-radius: 8px; }
.place { margin-left: auto; }
.reason { white-space: pre-wrap; }
.sides { display: flex; flex-wrap: wrap; gap: 0 .75rem; margin-bottom: .35rem; }
.sides > div { flex: 1 1 18rem; min-width: 0; }
.expected pre { border-left: 3px solid var(--good); }
.actual pre { border-left: 3px solid var(--bad); }
summary { cursor: pointer; }
summary::marker { color: var(--quiet); font-size: 11px; }
details details, td details > :not(summary) { margin-left: .85rem; }
section > details { margin: .35rem 0; }
.plain { padding-left: .75rem; }

table { width: 100%; border-collapse: collapse; }
td, th { padding: .3rem .75rem .3rem 0; border-bottom: 1px solid var(--line); vertical-align: top; }
th:first-child { width: 7.5rem; }
td:last-child, th:last-child { padding-right: 0; color: var(--quiet); text-align: right; white-space: nowrap; }
#isolation code, th { overflow-wrap: normal; }
#tests > table > thead th:nth-child(2), #tests > details > table > thead th:nth-child(2) { width: 70%; }
.history { display: inline-flex; height: 10px; overflow: hidden; border-radius: 2px; }
.history i { background: var(--tone); }
.history .pass { opacity: .55; }
.lists { margin-bottom: 3rem; }
.lists th:first-child { width: auto; }
.lists th:nth-child(2) { width: 15.5rem; }
.lists th:last-child { width: 300px; }
.lists td:nth-child(2) { font-variant-numeric: tabular-nums; }

.span { display: grid; grid-template-columns: minmax(6rem, 13rem) 1fr 4.5rem; gap: .75rem; align-items: center;
  font-size: 12.5px; line-height: 1.55; }
.label { overflow: hidden; padding-left: 1rem; color: var(--quiet); text-overflow: ellipsis; white-space: nowrap; }
.of-phase .label, .of-base .label { padding-left: 0; color: var(--ink); font-weight: 600; }
.ticks { display: flex; justify-content: space-between; font-size: 11px; }
.track { position: relative; align-self: stretch; border-right: 1px solid var(--line);
  background: linear-gradient(to right, var(--line) 1px, transparent 1px) 0 0 / 25% 100%; }
.track i { position: absolute; top: 30%; min-width: 2px; height: 40%; border-radius: 2px; background: var(--tone); }
.of-phase .track i, .of-base .track i { top: 20%; height: 60%; }
.of-phase .pass, .of-step .pass { --tone: var(--bar); }
.of-service .pass { --tone: var(--service); }
.of-base .pass { --tone: var(--quiet); }
.time { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
#timeline details { margin: 0; }
#timeline summary { display: block; }
#timeline summary .label::after { content: " ▸"; color: var(--quiet); }
#timeline [open] summary .label::after { content: " ▾"; }
#timeline details > .span .label { margin-left: 1rem; }
@media (max-width: 40rem) {
  body { padding: 1rem .75rem; }
  .ticks :nth-child(even), .history { display: none; }
  td:last-child { white-space: normal; }
  #isolation code { overflow-wrap: anywhere; }
  th:first-child { width: auto; }
  .lists th:nth-child(2) { width: 35%; }
  .lists :is(th, td):last-child { display: none; }
}
`;
