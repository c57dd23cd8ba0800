export const id=9505,ids=[9505],modules={32797:(function(Q,Y,d){d.d(Y,{GP:()=>u,fx:()=>r,ht:()=>b});const b=/\b\d{4}[-/]\d\d[-/]\d\d(?:[T _]\d\d[:_-]\d\d(?:[:_-]\d\d(?:[.,_]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?/g,u=/\b[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?\b/g,I=[[/^.*(?:--:--:--|% Total +% Received).*$/gm,""],[/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi,"<id>"],[b,"<time>",!0],[/\b\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: [AP]M)?\b/g,"<time>"],[/\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +)?(?:\d\d?[ /])?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[ /]+\d+\b/g,"<time>"],[u,"<time>",!0],[/\(?\b(?:\d+[hm] ?){0,2}\d+(?:\.\d+)? ?(?:[nµum]?s|m?secs?|(?:milli)?seconds?|mins?|minutes?)\b\)?/g,"",!0],[/\b((?:duration|elapsed|took|time|seed|pid)(?:_?ms)?"?[ :=]{1,4})\d[\d.:]*/gi,"$1"],[/\(node:\d+\)/g,"(node)"],[/\b(?:10\.\d{1,3}|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d{1,3}\.\d{1,3}\b/g,"<address>"],[/(localhost|127\.0\.0\.1|0\.0\.0\.0|::1\]?|<address>|\bport)(?:"?[:=] ?| )\d{2,5}\b/gi,"$1",!0],[/\b(?:0x[0-9a-f]{6,}|(?=\d*[a-f])[0-9a-f]{7,}|\d{12,})\b/gi,"<id>"],[/[ \t]{2,}|\t/g," "],[/ $/gm,""]];function r(w,D){return I.reduce(($,[f,p,z])=>(z&&D?.push(...$.match(f)??[]),$.replace(f,p)),w)}}),82744:(function(Q,Y,d){d.d(Y,{xu:()=>ae,Cf:()=>oe,xv:()=>pe});var b=d(73024),u=d(76760),I=d(95102),r=d(47885),w=d(97438),D=d(79731),$=d(56667),f=d(96205),p=d(29224),z=d(41516),J=d(36296);const q=50,V=["fail","error","flaky","skip","pass"];function g(e,t,o){const a=A(e,t);if(a.length===0)return;const n=a.some(({outcomes:c})=>c),i=c=>c.length>0&&(0,p.tp)(["Outcome","Test",n?"History":"","Time"],c.map(k=>m(k,o))),l=({kind:c})=>a.length>q&&(c==="pass"||c==="new"),s=a.filter(l);return(0,p.uW)("tests","Tests",[i(a.filter(c=>!l(c))),s.length>0&&(0,p.TM)(`${(0,z.h)(s.length,"test")} passed`,i(s))])}function E({record:e,action:t},o){const a=e===t?t.artifacts??[]:[],n=(e.attempts?.length??0)>1?e.attempts??[]:[],i=new Set([...n.map(({evidenceRef:s})=>s),e.evidenceRef,...a]),l=n.map(({status:s,reason:c,durationMs:k})=>[(0,p.qS)(s),c,(0,J.p0)(k)]);return[l.length>0&&(0,p.TM)((0,z.h)(l.length,"attempt"),(0,p.tp)(["Outcome","Reason","Time"],l)),[...i].map(s=>s&&(0,p.hr)(s,o))]}function A(e,t){const o=(0,w.Vh)(e),a=(t?.tests??[]).map(({name:s,class:c,reason:k,outcomes:B,definitionChanged:F})=>({name:s,kind:c,note:c!=="pass"&&c!=="new"||F?k:void 0,outcomes:B,test:o.get(s)})),n=new Set(a.map(({name:s})=>s)),i=new Map(Object.entries(e.history??{})),l=[...o.values()].flatMap(s=>{const{name:c,outcome:k,record:B}=s,F=k==="flaky"?"flaky":B.status,_=k==="skipped"?B.reason:void 0;return n.has(c)?[]:[{name:c,kind:F,note:_,outcomes:i.get(c)?.outcomes,test:s}]});return l.sort((s,c)=>V.indexOf(s.kind)-V.indexOf(c.kind)),[...a,...l]}function m({name:e,kind:t,note:o,outcomes:a,test:n},i){const l=[(0,f.P)`<span class="name">${e}</span>`,o&&(0,f.P)` <span class="quiet">${o}</span>`],s=n?.outcome==="failed"&&[n.record.reason&&(0,f.P)`<p class="reason">${n.record.reason}</p>`,(0,p.ov)(n.record)],c=(0,f.P)`${s}${n&&E(n,i)}`,k=n!==void 0&&n.outcome!=="skipped";return[(0,p.qS)(t),c.source?(0,p.TM)(l,c):(0,f.P)`<div class="plain">${l}</div>`,(0,p.tl)(a),k&&(0,J.p0)(n.record.durationMs)]}const v=100;function x(e,t,o){const a=(0,$.AQ)(e),n=[...a,...(0,$.ZN)(e,t).filter(({blocking:c})=>c)],i=(0,$.bg)(t?.problems??[],a);if(n.length+i.length===0)return;const l=(0,w.Vh)(e),s=n.length-v;return(0,p.uW)("broken","What went wrong",[i.map(c=>(0,f.P)`<article><h3>${(0,p.qS)("error")} ${c}</h3></article>`),n.slice(0,v).map(c=>T(c,l.get(c.name),o)),s>0&&(0,f.P)`<p class="quiet">And ${s} more, under Tests.</p>`])}function T(e,t,o){const{name:a,kind:n,place:i,judgement:l,reason:s,output:c,logs:k,denials:B,outcomes:F}=e,_=i&&(0,f.P)`<code class="place">${i.file}${i.line!==void 0&&`:${i.line}`}</code>`;return(0,f.P)`<article>
<h3>${(0,p.qS)(n)} <span class="name">${a}</span> ${_}</h3>
${l&&(0,f.P)`<p class="quiet">${l} ${(0,p.tl)(F)}</p>`}
${s&&(0,f.P)`<p class="reason">${s}</p>`}
${(0,p.ov)(e)}
${c&&(0,p.EC)(c)}
${B.length>0&&(0,f.P)`<h4>Denied by the egress proxy</h4><ul>${B.map(G=>(0,f.P)`<li>${G}</li>`)}</ul>`}
${k.map(({service:G,text:ne})=>(0,p.TM)(`From the log of ${G}`,(0,p.EC)(ne),(0,D.QM)(ne)))}
${t&&E(t,o)}
</article>`}function X(e,t){const o=(0,$.nZ)(e,t);return o.length>0&&(0,p.uW)("warnings","Warnings",ee(o))}function y(e){const t=e.phases.flatMap(({phase:s,isolationChecks:c,assertions:k})=>[...c,...k.map(({type:B,...F})=>({...F,check:B}))].map(B=>({...B,phase:s}))),o=t.filter(({status:s})=>s!=="skip"),a=t.filter(({status:s})=>s==="skip"),n=(s,c)=>(0,p.tp)(["Outcome","Check",s,"Phase"],c.map(({check:k,status:B,detail:F,phase:_})=>[(0,p.qS)(B),(0,f.P)`<code>${k}</code>`,F,_])),i=e.events.findIndex(({type:s})=>s==="run.end"),l=Z(i<0?e.events:e.events.slice(0,i),"change");if(t.length+l.length!==0)return(0,p.uW)("isolation","Isolation proofs and assertions",[o.length>0&&n("What it looked at",o),a.length>0&&(0,p.TM)(`${(0,z.h)(a.length,"check")} did not apply`,n("Why",a)),l.length>0&&(0,p.TM)(`${(0,z.h)(l.length,"change")} to isolate the stack`,ee(l))])}function W({events:e}){const t=(a,n,i)=>e.filter(l=>l.type===a).map(l=>[(0,p.qS)(n,i),l.message,te(l)]),o=[...t("egress.deny","fail","denied"),...t("egress.allow","pass","allowed")];return o.length>0&&(0,p.uW)("egress","Egress",(0,p.tp)(["Outcome","Destination","During"],o))}function H(e,t){const o=e.actions.flatMap(({tests:i,evidenceRef:l,artifacts:s=[]})=>i?.length?[l??[],s].flat():[]),a=e.phases.flatMap(({artifacts:i=[]})=>i),n=[...[...t.keys()].filter(i=>i.split("/").includes("logs")),...o,...a];return n.length>0&&(0,p.uW)("logs","Logs",[...new Set(n)].map(i=>(0,p.hr)(i,t)))}function te({action:e,phase:t}){return e??t??""}function Z(e,t){return[...new Set(e.filter(o=>o.type===t).map(({message:o})=>o))]}function ee(e){return(0,f.P)`<ul>${e.map(t=>(0,f.P)`<li>${t}</li>`)}</ul>`}const h={phase:"phase",step:"step",service:"service",action:"action",base:"base"};function S(e){const t=Date.parse(e.startedAt),o=N(e.events).map(({title:i,events:l})=>({title:i,spans:C(l,t)})).filter(({spans:i})=>i.length>0);if(o.length>0)return o;let a=0;return[{spans:e.phases.map(({phase:i,status:l,durationMs:s})=>(a+=s,{kind:"phase",label:i,startMs:a-s,endMs:a,outcome:l})).filter(({outcome:i})=>i!=="skip")}]}function N(e){const t=[];let o=!1;for(const a of e){const n=a.type==="attempt.start"||a.type==="base.start";(t.length===0||n||a.type==="run.start"&&!o)&&t.push({title:a.message,events:[]}),o=a.type==="attempt.start"||o&&a.type!=="run.start",t.at(-1)?.events.push(a)}return t}function C(e,t){const o=[],a=new Map;for(const n of e){const[i="",l]=n.type?.split(".")??[],s=Object.hasOwn(h,i)?h[i]:void 0,c=Date.parse(n.ts)-t;if(!s||Number.isNaN(c))continue;const k=Object(n.payload),B={phase:n.phase,service:k.service,action:n.action,step:"",base:"base run"},F=`${s} ${B[s]}`,_=a.get(F);if(l==="start"){if(_&&s==="service")continue;const G={kind:s,label:String(B[s]||n.message),startMs:c,endMs:c,outcome:"open"};o.push(G),a.set(F,G)}else if(_){const G=typeof k.durationMs=="number"?_.startMs+k.durationMs:c;Object.assign(_,{endMs:G,outcome:String(k.status??(k.exitCode?"fail":"pass"))}),s!=="service"&&a.delete(F)}if(s==="phase"&&l==="end"&&n.phase!=="teardown"&&k.status!=="skip"){const G=n.phase==="launch"||n.phase==="await_ready";for(const ne of a.values())ne.outcome==="open"&&(G||ne.kind!=="service")&&(ne.endMs=c)}}return o.filter(({outcome:n})=>n!=="skip")}const R=25;function U(e){const t=S(e),o=t.flatMap(({spans:n})=>n).reduce((n,{endMs:i})=>Math.max(n,i),0);if(o===0)return;const a=[0,1,2,3,4].map(n=>(0,f.P)`<span>${n?(0,J.p0)(o*n/4):"0"}</span>`);return(0,p.uW)("timeline","Where the time went",[(0,f.P)`<div class="span axis"><span></span><span class="ticks">${a}</span></div>`,t.map((n,i)=>i===0?O(n,o):j(n,o))])}function j(e,t){const{spans:o,title:a=""}=e,[n]=o;if(!n||n.kind==="base")return O(e,t);const i=o.reduce((c,k)=>Math.max(c,k.endMs),0),l=o.find(c=>c.kind==="phase"&&c.outcome!=="pass")?.outcome??"pass",s={kind:"phase",label:a.split(",",1)[0]??"",startMs:n.startMs,endMs:i,outcome:l};return(0,p.TM)(L(s,t),O(e,t))}function O({spans:e},t){const o=i=>i.endMs-i.startMs+(i.outcome==="pass"?0:t),a=e.filter(({kind:i})=>i==="action").sort((i,l)=>o(l)-o(i)),n=new Set(a.slice(R));return[e.filter(i=>!n.has(i)).map(i=>L(i,t)),n.size>0&&(0,f.P)`<p class="quiet">Failed and slow actions are drawn, and ${(0,z.h)(n.size,"other")} left out.</p>`]}function L({kind:e,label:t,startMs:o,endMs:a,outcome:n},i){const l=c=>`${Math.max(0,100*c/i).toFixed(2)}%`,s=`left:${l(o)};width:${l(a-o)}`;return(0,f.P)`<span class="span of-${e}"><span class="label" title="${t}">${t}</span><span class="track"><i class="${n}" style="${s}"></i></span><span class="time">${(0,J.p0)(a-o)}</span></span>\n`}var K=d(57411);function P(e,{decision:t,files:o=new Map}={}){const a=(0,f.P)`${M(e,t)}
<main>
${x(e,t,o)}
${X(e,t)}
${U(e)}
${g(e,t,o)}
${y(e)}
${W(e)}
${H(e,o)}
</main>`;return(0,p.MY)(`${e.repo}: ${(0,r.P)(e,t)}`,a)}function M(e,t){const{repo:o,profile:a,branch:n,commit:i,dirty:l,shard:s,slot:c,params:k={}}=e,B=[a&&a!=="default"&&`profile ${a}`,...Object.entries(k).map(([F,_])=>`${F}=${_}`),n,i&&`commit ${(0,I.Ax)(i)}${l?" with uncommitted changes":""}`,t&&(0,K.m)(t),s&&`shard ${s.index} of ${s.total}`,c&&`slot ${c}`,e.startedAt.replace(/^(.{10})T(.{5}).*Z$/,"$1 $2 UTC"),(0,J.p0)(e.totalDurationMs)];return(0,f.P)`<header class="${t?.decision??e.verdict}">
<p class="repo">${o}</p>
<h1>${(0,r.P)(e,t)}</h1>
<p class="tally">${(0,K.N)(e,t).map(({kind:F,text:_})=>(0,p.qS)(F,_))}</p>
<p class="quiet">${B.filter(Boolean).join(" \xB7 ")}</p>
</header>`}var se=d(83210);const ae="report.html",re=64*1024,le=2*1024*1024,ce=16*1024*1024,de=new Set([".png",".jpg",".jpeg",".gif",".webp"]);function pe(e){const t=(0,u.join)(e.folder,ae);return(0,b.writeFileSync)(t,oe(e)),t}function oe({result:e,decision:t,folder:o}){const a=(0,b.realpathSync)(o),n=new Map;let i=ce;for(const l of fe(e,a)){const s=i>0?ue(a,l):{omitted:!0};i-="text"in s?s.text.length:"picture"in s?s.picture.length:0,n.set(l,s)}return P(e,{decision:t,files:n})}function fe({actions:e},t){const o=l=>e.filter(({status:s})=>(0,se.N)(s)===l).flatMap(s=>[...[s,...s.attempts??[],...s.tests??[]].flatMap(c=>c.evidenceRef??[]),...s.artifacts??[]]),a=l=>{const s=(0,u.join)(t,l);return(0,b.existsSync)(s)&&(0,b.statSync)(s).isDirectory()?(0,b.readdirSync)(s).map(c=>`${l}/${c}`):[]},i=["logs",...a("attempts").flatMap(a).map(l=>`${l}/logs`)].flatMap(a);return new Set([...o(!0),...i,...o(!1)])}function ue(e,t){try{const o=(0,b.realpathSync)((0,u.join)(e,t)),a=(0,b.statSync)(o);if((0,u.relative)(e,o).split(u.sep).some(l=>l.startsWith("."))||!a.isFile())return{omitted:!0};const n=(0,u.extname)(o).toLowerCase();if(de.has(n)&&a.size<=le)return{picture:`data:image/${n===".jpg"?"jpeg":n.slice(1)};base64,${ie(o,a.size,a.size).toString("base64")}`};const i=ie(o,a.size,re);return i.includes(0)?{omitted:!0}:{text:i.toString(),cut:i.length<a.size}}catch{return{omitted:!0}}}function ie(e,t,o){const a=Buffer.alloc(Math.min(t,o)),n=(0,b.openSync)(e,"r");try{return a.subarray(0,(0,b.readSync)(n,a,0,a.length,t-a.length))}finally{(0,b.closeSync)(n)}}}),77409:(function(Q,Y,d){d.d(Y,{$:()=>u,E:()=>I});var b=d(31421);function u(r,w){return new Promise(D=>{(0,b.execFile)("git",w,{cwd:r,maxBuffer:Number.POSITIVE_INFINITY},($,f)=>D($?void 0:f.replace(/\r?\n$/,"")))})}async function I(r,w,D){const{execa:$}=await Promise.all([d.e(546),d.e(4434)]).then(d.bind(d,4434));return(await $("git",w,{cwd:r,env:D,stdin:"ignore"})).stdout}}),47885:(function(Q,Y,d){d.d(Y,{P:()=>u});var b=d(41516);function u(r,w){if(r.interrupted)return"testenv was interrupted";if(!w)return I[r.verdict];if(w.decision==="error")return"testenv could not judge this change";if(w.decision==="pass")return`testenv passed: this change broke nothing${w.tests.some(p=>p.class==="quarantined")?" outside the quarantine":""}`;const D=w.tests.filter(f=>f.blocking),$=D.filter(f=>["regression","new-failure","new-flake"].includes(f.class)).length;return $>0?`testenv blocked this change: ${(0,b.h)($,"test")} broke`:w.problems.length>0?"testenv blocked this change: a step or check failed":`testenv blocked this change: ${(0,b.h)(D.length,"test")} no longer ran`}const I={pass:"testenv passed",fail:"testenv failed",skip:"testenv ran no test",error:"testenv could not finish"}}),29224:(function(Q,Y,d){d.d(Y,{qS:()=>$,ov:()=>J,TM:()=>p,tl:()=>V,hr:()=>q,MY:()=>w,EC:()=>z,uW:()=>D,tp:()=>f});var b=d(56667),u=d(96205);const I=(0,u.P)`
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
`,r={p:"pass",f:"fail",k:"flaky",s:"skip"};function w(g,E){return(0,u.P)`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${g}</title>
<style>${I}</style>
</head>
<body>
${E}
</body>
</html>
`.source}function D(g,E,A){return(0,u.P)`<section id="${g}"><h2>${E}</h2>${A}</section>`}function $(g,E=g){return(0,u.P)`<span class="badge ${g}">${E}</span>`}function f(g,E){const A=v=>(0,u.P)`<tr>${v.map(x=>(0,u.P)`<td>${x}</td>`)}</tr>\n`,m=g.map(v=>(0,u.P)`<th>${v}</th>`);return(0,u.P)`<table><thead><tr>${m}</tr></thead><tbody>${E.map(A)}</tbody></table>`}function p(g,E,A=!1){return(0,u.P)`<details${A&&" open"}><summary>${g}</summary>${E}</details>`}function z(g){return(0,u.P)`<pre>\n${g}</pre>`}function J({expected:g,actual:E}){const A=(m,v)=>v!==void 0&&(0,u.P)`<div class="${m.toLowerCase()}"><h4>${m}</h4>${z((0,b.JJ)(v))}</div>`;if(!(g===void 0&&E===void 0))return(0,u.P)`<div class="sides">${A("Expected",g)}${A("Actual",E)}</div>`}function q(g,E){const A=E.get(g),m=(0,u.P)`<code>${g}</code>`;if(!A||"omitted"in A)return(0,u.P)`<p class="quiet">${m} is in the run's folder</p>`;if("picture"in A)return p(m,(0,u.P)`<img src="${A.picture}" alt="${g}">`);const v=A.cut&&(0,u.P)`<p class="quiet">Only the end is shown. The run's folder has the whole file.</p>`;return p(m,[v,z(A.text||"(empty)")])}function V(g,E=150){if(!g)return;const A=[...g.matchAll(/(.)\1*/g)].map(([T,X=""])=>(0,u.P)`<i class="${r[X]}" style="flex:${T.length}"></i>`),m=T=>g.split(T).length-1,v=`last ${g.length} base runs: ${m("p")} passed, ${m("k")} flaky, ${m("f")} failed`,x=Math.min(E,g.length*8);return(0,u.P)`<span class="history" role="img" aria-label="${v}" title="${v}" style="width:${x}px">${A}</span>`}}),87928:(function(Q,Y,d){d.d(Y,{q:()=>ee});var b=d(56667),u=d(79731),I=d(80750),r=d(84208);const w={lines:15,characters:1200},D=5,$={"new-failure":"new failure","new-flake":"new flake","not-run":"not run",fail:"failed"};function f({tests:h,phases:S,problems:N},C){const[R,U]=[h.filter(V),h.filter(M=>!V(M))],j=[...R.slice(0,C.detailed),...S],O=j.slice(0,C.detailed+Math.min(S.length,Math.ceil(C.detailed/2))),L=[...j.slice(O.length),...R.slice(C.detailed),...U],K=(0,b.bg)(N,S);if(O.length+L.length+K.length===0)return[];const P=L.slice(0,C.rows).map(M=>[(0,r.aY)(M.name),q(M),(0,r.CS)(M.reason??M.judgement??"",200)]);return["### What broke",K.slice(0,C.rows).map(M=>`- ${(0,r.CS)(M)}`).join(`
`),...(0,r.v)(K,C.rows),...O.flatMap(p),P.length>0?(0,r.tp)(["Test","Outcome","Why"],P):"",...(0,r.v)(L,C.rows)]}function p(h){const{name:S,place:N,judgement:C,reason:R,output:U,logs:j,denials:O}=h,L=N?.line?(0,r.aY)(`${N.file}:${N.line}`):"";return[`#### ${(0,r.aY)(S)} \xB7 ${q(h)}`,[L,(0,r.CS)(C??"")].filter(Boolean).join(" \xB7 "),R?.includes(`
`)?(0,r.EU)((0,I.m)(R,w)):(0,r.CS)(R??"",800),z(h),U?(0,r.EU)((0,u.Kb)(U,w)):"",...O.length>0?["The egress proxy refused:",J(O),...(0,r.v)(O,D)]:[],...j.map(({service:K,text:P})=>{const M=`From the log of ${(0,r.aY)(K)}:

${(0,r.EU)((0,u.Kb)(P,w))}`;return(0,u.QM)(P)?M:(0,r.TM)("Service log",M)})]}function z({expected:h,actual:S}){if(h===void 0&&typeof S=="string")return(0,r.EU)((0,I.m)(S,w));const N=(R,U,j)=>{if(j===void 0)return[];const O=JSON.stringify(j),L=typeof j!="string"&&O.length<90?O:(0,b.JJ)(j);return(0,I.m)(L,w).split(/\r\n?|\n/).map((P,M)=>`${R} ${(M===0?U:"").padEnd(10)}${P}`)},C=[...N("+","expected:",h),...N("-","actual:",S)];return C.length>0?(0,r.EU)(C.join(`
`),"diff"):""}function J(h){return h.slice(0,D).map(S=>`- ${(0,r.CS)(S,200)}`).join(`
`)}function q({kind:h}){return $[h]??h}function V({kind:h}){return h!=="not-run"&&h!=="removed"}var g=d(95102),E=d(47885),A=d(36296),m=d(57411);const v={pass:"\u2705",block:"\u274C",fail:"\u274C",error:"\u26A0\uFE0F",skip:"\u26A0\uFE0F"};function x(h,{decision:S,variant:N}){const{repo:C,manifest:R,profile:U,shard:j,commit:O,totalDurationMs:L}=h,K=[(0,r.aY)(C,80),R&&R!==".testenv/manifest.yaml"&&(0,r.aY)(R),U&&U!=="default"&&`profile ${(0,r.aY)(U,80)}`,N&&(0,r.aY)(N),j&&`shard ${j.index} of ${j.total}`,O&&`commit ${(0,r.aY)((0,g.Ax)(O))}`,S&&(0,m.m)(S,r.aY),(0,A.p0)(L)];return[`## ${v[S?.decision??h.verdict]} ${(0,E.P)(h,S)}`,(0,m.N)(h,S).map(({text:P,blocking:M})=>M?`**${P}**`:P).join(" \xB7 "),K.filter(Boolean).join(" \xB7 ")]}var T=d(91785);const X=5,y=2e3;function W(h,S,N){const{manifest:C,profile:R,params:U={},commit:j,runClass:O}=h,L=[...new Set(S.flatMap(({action:M})=>M??[]))],K=[...C&&C!==".testenv/manifest.yaml"?[C.replace(/^-/,"./-")]:[],...R&&R!=="default"?["--profile",R]:[],...Object.entries(U).flatMap(([M,se])=>["--param",`${M}=${se}`]),...O==="regression"&&L.length>1?["--run-class",O]:[],...L.length<=X?L.flatMap(M=>["--only",(0,T.Iq)(M)]):[]],P=[...N.fetchCommit&&j?[`git fetch origin ${(0,T.r7)(j)} && git checkout FETCH_HEAD`]:[],["testenv run",...K.map(T.r7)].join(" ")].join(`
`);return P.length>y?[]:["### Reproduce it",(0,r.EU)(P,"sh")]}var H=d(21650);const te=[{detailed:10,rows:200},{detailed:10,rows:40},{detailed:5,rows:15},{detailed:2,rows:5}],Z={detailed:1,rows:1};function ee(h,S={}){const{decision:N,maxBytes:C=1e6,links:R=[]}=S,U=(0,b.ZN)(h,N),j=(0,b.AQ)(h),O=U.filter(P=>P.blocking),L=j.length>0?[]:O,K=P=>`${[...x(h,S),...f({tests:O,phases:j,problems:N?.problems??[]},P),...O.length+j.length>0?W(h,L,S):[],...(0,H.Zy)(U,P.rows),...(0,H.AM)(U,P.rows),...(0,H.xd)(h,N,P.rows),...(0,H.w4)(h,P.rows),R.map(({label:se,url:ae})=>`[${se}](${ae})`).join(" \xB7 ")].filter(Boolean).join(`

`)}
`;for(const P of te){const M=K(P);if(Buffer.byteLength(M)<=C)return M}return K(Z)}}),21650:(function(Q,Y,d){d.d(Y,{AM:()=>J,VG:()=>f,Zy:()=>z,w4:()=>V,xd:()=>q,zE:()=>E});var b=d(61191),u=d(41516),I=d(56667),r=d(84208);const w=15,D=3,$={p:"\u{1F7E9}",k:"\u{1F7E8}",f:"\u{1F7E5}",s:"\u2B1C"},f="Oldest first: \u{1F7E9} passed, \u{1F7E8} flaky, \u{1F7E5} failed, \u2B1C skipped.",p={pass:"\u2705 pass",fail:"\u274C fail",error:"\u26A0\uFE0F error",skip:"\u2796 skip"};function z(m,v){const x=m.filter(({kind:y})=>y==="flaky");if(x.length===0)return[];const T=g(["Test","Attempts","Recent runs of the base branch"],x,v,y=>{const W=y.attempts.length>D&&y.judgement?(0,r.CS)(y.judgement):y.attempts.slice(0,20).join(" \u2192 ");return[(0,r.aY)(y.name),W,A(y.outcomes)]}),X=x.some(y=>y.outcomes)?f:"";return["### Flaky",T,X]}function J(m,v){const x=(...Z)=>m.filter(({kind:ee,blocking:h})=>!h&&Z.includes(ee)),T=(Z,ee)=>g(["Test","Note"],Z,v,h=>[(0,r.aY)(h.name),(0,r.CS)(ee(h)??"",200)]),[X,y,W]=[x("removed","pass"),x("known-failure"),x("fixed","new")],H=Z=>Z.judgement,te=x("quarantined");return[...te.length>0?["### In quarantine",T(te,H)]:[],...X.length>0?["### Removed or changed",T(X,H)]:[],y.length>0?(0,r.TM)(`${(0,u.h)(y.length,"known failure")}, already failing on the base`,T(y,Z=>Z.reason??Z.judgement)):"",W.length>0?(0,r.TM)((0,u.h)(W.length,"fixed or new test"),T(W,H)):""]}function q(m,v,x){const T=(0,I.nZ)(m,v);if(T.length===0)return[];const X=Math.min(x,10);return["### Warnings",T.slice(0,X).map(W=>`- ${(0,r.CS)(W)}`).join(`
`),...(0,r.v)(T,X)]}function V(m,v){const x=m.phases.flatMap(y=>y.isolationChecks);if(x.length===0)return[];const T=Object.entries({fail:"failed",error:"could not look",pass:"passed",skip:"did not apply"}).map(([y,W])=>({name:W,count:x.filter(H=>H.status===y).length})).flatMap(({name:y,count:W})=>W>0?[`${W} ${y}`]:[]),X=g(["Check","Status","What it looked at"],x,v,({check:y,status:W,detail:H})=>[(0,r.aY)(y,80),p[W],(0,r.CS)(H??"",300)]);return[(0,r.TM)(`Isolation checks: ${T.join(", ")}`,X)]}function g(m,v,x,T){return[(0,r.tp)(m,v.slice(0,x).map(T)),...(0,r.v)(v,x)].join(`

`)}function E(m){return[...m.slice(-w)].map(v=>$[v]??"").join("")}function A(m=""){return m===""?"none stored":`${E(m)} flaky in ${(0,b.oP)({outcomes:m})} of ${m.length}`}}),96205:(function(Q,Y,d){d.d(Y,{P:()=>w});var b=d(57975);class u{source;constructor(f){this.source=f}}const I={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;","'":"&#39;"},r=/[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]/gu;function w($,...f){return new u($.reduce((p,z,J)=>p+D(f[J-1])+z))}function D($){return $ instanceof u?$.source:Array.isArray($)?$.map(D).join(""):$===!1||$===null||$===void 0?"":(0,b.stripVTControlCharacters)(String($)).replaceAll(r,"\uFFFD").replaceAll(/[&<>"']/g,f=>I[f]??f)}}),41516:(function(Q,Y,d){d.d(Y,{h:()=>b});function b(u,I,r=`${I}s`){return`${u} ${u===1?I:r}`}})};
