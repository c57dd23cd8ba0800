export const id=8754,ids=[8754],modules={38096:((A,T,s)=>{s.r(T),s.d(T,{command:()=>y});var m=s(73024),u=s(76760),b=s(72647),h=s(41052),O=s(61191),M=s(87650),w=s(95102),_=s(97438),d=s(71814),g=s(58084);async function E(c,{anyRun:p}){const{entries:$,load:P,warnings:v}=await(0,g.b)(c),k=[];for(const[x,{file:D}]of $.entries()){if(x>=O.Su&&k.length>0&&!k.some(L=>L.wantsMore))break;const C=await P(D),R=p&&C?{...C,dirty:!1,history:void 0}:C;if(!R||R.dirty||!p&&R.runClass!=="regression")continue;const j=k.find(({lineage:L})=>(0,w.UB)(L,(0,w.bQ)(R)))??new o(R);k.includes(j)||k.push(j),j.addOlder(R)}return{histories:k.map(x=>x.summary()).filter(({tests:x})=>x>0),files:$.map(({file:x})=>x),warnings:(0,d.u)([...v])}}class o{newest;lineage;reader=new O.qq;present=new Set;sawWholeRun=!1;done;undated=[];firstFailures=new Map;constructor(p){this.newest=p,this.lineage=(0,w.bQ)(p)}get wantsMore(){return!this.done||this.undated.length>0}addOlder(p){if(this.done||this.read(p),this.undated.length===0)return;const $=(0,_.Vh)(p);this.undated=this.undated.filter(P=>{const v=$.get(P.name)?.outcome;v==="failed"&&this.firstFailures.set(P.name,{commit:p.commit,endedAt:p.endedAt});const k=p.history?.[P.name]?.outcomes??"",S=v==="passed"||v==="flaky"||/(^|[pk])s*f$/.test(k);return S&&(P.since=this.firstFailures.get(P.name)),!S})}summary(){if(this.done)return this.done;const p=[...this.reader.histories()].filter(([$])=>this.present.has($)||!this.sawWholeRun);return(0,M.P)(new Map(p),this.newest)}read(p){if(this.reader.addOlder(p),!this.sawWholeRun)for(const $ of(0,_.Vh)(p).keys())this.present.add($);this.sawWholeRun||=!(0,h.mt)(p)&&(0,h.Bt)(p),!this.reader.wantsMore&&(this.done=this.summary(),this.undated=this.done.failing.filter(({since:$})=>!$))}}var a=s(88745),i=s(36296),e=s(16842),n=s(51671),r=s(38728),t=s(23286);const f=(0,u.join)(".testenv","runs"),l={".html":"html",".md":"markdown"},y=async(c,p)=>{const{corpus:$,output:P,json:v}=p,k=$??f;if($!==void 0&&!(0,m.statSync)($,{throwIfNoEntry:!1})?.isDirectory())throw new b.eb(`the corpus ${$} is not a folder: name the one that holds the stored results`);const S=(0,m.existsSync)(k)?await E(k,{anyRun:$===void 0}):void 0,{histories:x=[],warnings:D=[]}=S??{};for(const j of D)console.error(`warning: ${(0,i.pj)(j)}`);if(x.length===0)throw new b.eb($===void 0?`${k} holds no run with tests: name a folder of stored results with --corpus`:`${k} holds no regression run of a clean commit: \`testenv gate --corpus\` on the base branch stores one`);const C=p.format??l[(0,u.extname)(P??"")]??"text",R={text:()=>(0,a.u_)(x,{color:P===void 0&&(0,r.z)(process.stdout)}),html:()=>(0,a.e0)(x),markdown:()=>x.map(a.WP).join("")}[C];return P!==void 0&&(0,t.a5)(P,R(),S?.files??[]),v?(0,e.Q)({histories:x,output:P}):process.stdout.write(P===void 0?R():`${P}
`),n.dc.pass}}),38728:((A,T,s)=>{s.d(T,{R:()=>M,z:()=>O});var m=s(30402),u=s(36296);const b=40,h=5e3;function O(_){return _.isTTY?_.hasColors():!!process.env.FORCE_COLOR&&process.env.FORCE_COLOR!=="0"}function M(_){const d=(0,m.L)({color:O(_)}),g=_.isTTY?"\r\x1B[K":"";let E="",o={what:"starting",since:Date.now()},a=Date.now(),i="";const e=()=>{const t=Date.now(),f=`  \u2026 ${o.what} (${Math.round((t-o.since)/1e3)} s)`;_.isTTY?((E!==""||f!==i)&&_.write(g+E+f.slice(0,(_.columns||80)-1)),i=f):(E!==""||t-a>=h*(t-o.since<6e4?1:6))&&(_.write(E||`${f}
`),a=t),E=""};let n=setInterval(e,b).unref();const r=()=>{clearInterval(n),_.write(g+E),E=""};return{show(t){const f=d(t);f!==void 0&&(E+=`${f}
`),["waiting","phase.start","step.start","action.start","base.start"].includes(t.type??"")?o={what:(0,u.pj)(t.message).split(`
`)[0]??"",since:Date.now()}:t.type==="service.ready"&&o.what.includes(`service ${w(t)} `)&&(o={what:t.phase??"launch",since:Date.now()})},pause(){return r(),()=>{_.isTTY&&_.write(`
`),n=setInterval(e,b).unref()}},end:r}}function w({payload:_}){return _.service}}),23286:((A,T,s)=>{s.d(T,{DH:()=>w,T5:()=>g,a5:()=>d,nJ:()=>_});var m=s(73024),u=s(76760),b=s(72647),h=s(64989);const O=4096,M={"a result":[/^\{\s*"resultVersion": ?"testenv\//],"a list of events":[/^\{.*"type":"(run\.start|warning)"/],"a report":[/^<!doctype html>.*<title>[^<]*: (testenv |test history)/s,/^<\?xml .*\n<testsuites( name=.* skipped="\d+" time="[\d.]+")>\n {2}<testsuite\1 timestamp=/,/^\n?## (\S+ testenv |History of this branch)/,/^.*: [\d,]+ runs?, the last .*\n\d+ failing, /]};function w({flag:o,path:a,holds:i},e=[]){g(o,()=>{const n=(0,m.statSync)(a,{throwIfNoEntry:!1});if(n?.isDirectory())throw new Error(`${a} is a folder`);if(n?.isFile()===!1||/^\/dev\/(std|fd\/)/.test((0,u.resolve)(a)))return;if(e.some(t=>(0,h.Ye)((0,u.resolve)(t))===(0,h.Ye)((0,u.resolve)(a))))throw new Error(`this command also uses ${a}, which would be lost: choose another file`);const r=n?E(a):"";if(r!==""&&!M[i].some(t=>t.test(r)))throw new Error(`${a} is not ${i} of testenv's, and would be lost: choose another file, or remove it`);(0,m.mkdirSync)((0,u.dirname)(a),{recursive:!0})})}function _(o,a,i){w(o,i),g(o.flag,()=>(0,m.writeFileSync)(o.path,a))}function d(o,a,i){_({flag:"--output",path:o,holds:"a report"},a,i)}function g(o,a){try{return a()}catch(i){throw new b.eb(`cannot write the file of ${o}: ${(0,b.bD)(i)}`)}}function E(o){const[a,i]=[(0,m.openSync)(o,"r"),Buffer.alloc(O)];try{return i.toString("utf8",0,(0,m.readSync)(a,i))}finally{(0,m.closeSync)(a)}}}),87650:((A,T,s)=>{s.d(T,{P:()=>h});var m=s(61191),u=s(95102);const b=100;function h(O,M){const w=[...O].map(([o,a])=>({name:o,history:a,outcomes:a.outcomes})),_=w.filter(({outcomes:o})=>o.endsWith("f")).map(({name:o,outcomes:a,history:i})=>({name:o,outcomes:a,runs:(0,m.pG)(i),since:i.failingSince})),d=w.map(({name:o,outcomes:a,history:i})=>({name:o,outcomes:a,flakyRuns:(0,m.oP)(i),runs:a.replaceAll("s","").length})).filter(o=>o.flakyRuns>0),g=w.flatMap(({name:o,outcomes:a,history:{typicalMs:i}})=>i?[{name:o,outcomes:a,typicalMs:i}]:[]),E=g.reduce((o,{typicalMs:a})=>o+a,0);return{...(0,u.bQ)(M),newest:{commit:M.commit,endedAt:M.endedAt},runs:w.reduce((o,{outcomes:a})=>Math.max(o,a.length),0),tests:w.length,failing:_.sort((o,a)=>o.runs-a.runs),flakiest:d.sort((o,a)=>(0,m.C2)(a)-(0,m.C2)(o)),slowest:g.sort((o,a)=>a.typicalMs-o.typicalMs).slice(0,b).map(o=>({...o,share:o.typicalMs/E}))}}}),32797:((A,T,s)=>{s.d(T,{GP:()=>u,fx:()=>h,ht:()=>m});const m=/\b\d{4}[-/]\d\d[-/]\d\d(?:[T _]\d\d[:_-]\d\d(?:[:_-]\d\d(?:[.,_]\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?/g,u=/\b[12]\d{9}(?:\d{3}){0,3}(?:\.\d+)?\b/g,b=[[/^.*(?:--:--:--|% Total +% Received).*$/gm,""],[/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi,"<id>"],[m,"<time>",!0],[/\b\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: [AP]M)?\b/g,"<time>"],[/\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +)?(?:\d\d?[ /])?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[ /]+\d+\b/g,"<time>"],[u,"<time>",!0],[/\(?\b(?:\d+[hm] ?){0,2}\d+(?:\.\d+)? ?(?:[nµum]?s|m?secs?|(?:milli)?seconds?|mins?|minutes?)\b\)?/g,"",!0],[/\b((?:duration|elapsed|took|time|seed|pid)(?:_?ms)?"?[ :=]{1,4})\d[\d.:]*/gi,"$1"],[/\(node:\d+\)/g,"(node)"],[/\b(?:10\.\d{1,3}|172\.(?:1[6-9]|2\d|3[01])|192\.168)\.\d{1,3}\.\d{1,3}\b/g,"<address>"],[/(localhost|127\.0\.0\.1|0\.0\.0\.0|::1\]?|<address>|\bport)(?:"?[:=] ?| )\d{2,5}\b/gi,"$1",!0],[/\b(?:0x[0-9a-f]{6,}|(?=\d*[a-f])[0-9a-f]{7,}|\d{12,})\b/gi,"<id>"],[/[ \t]{2,}|\t/g," "],[/ $/gm,""]];function h(O,M){return b.reduce((w,[_,d,g])=>(g&&M?.push(...w.match(_)??[]),w.replace(_,d)),O)}}),97438:((A,T,s)=>{s.d(T,{DS:()=>b,Gg:()=>h,NL:()=>w,T3:()=>M,Vh:()=>u,sG:()=>O});var m=s(83210);function u({actions:d}){const g=new Map,E=w(g),o=(a,i,e)=>{const n=E(a);g.set(n,{name:n,action:i,record:e,outcome:O(e)})};for(const a of d){_(a)&&o(a.name,a,a);for(const i of a.tests??[])o(`${a.name} > ${i.name}`,a,i)}return g}function b(d){return[...u({actions:[d]}).values()].filter(({record:g})=>g!==d)}function h({name:d,plainName:g=d}){return g.split(" > ").at(-1)??d}function O({status:d,attempts:g}){const E=(0,m.N)(d)||g?.some(a=>(0,m.N)(a.status)),o=d==="pass"||g?.some(a=>a.status==="pass");return E?o?"flaky":"failed":o?"passed":"skipped"}function M({attempts:d}){return d?.length||1}function w(d){const g=new Map;return E=>{if(!d.has(E))return E;let o=(g.get(E)??1)+1;for(;d.has(`${E} (${o})`);)o++;return g.set(E,o),`${E} (${o})`}}function _(d){const g=d.tests??[];return g.length===0||d.status==="error"?!0:d.status==="fail"?!g.some(({status:E})=>(0,m.N)(E)):O(d)==="flaky"&&!g.some(E=>O(E)==="flaky")}}),56667:((A,T,s)=>{s.d(T,{AQ:()=>_,JJ:()=>g,ZN:()=>O,bg:()=>d,nZ:()=>M});var m=s(76760),u=s(97438),b=s(74478),h=s(29044);function O(e,n){const r=({name:t,blocking:f})=>Number(f&&(0,h.cR)(t));return w(e,n).sort((t,f)=>r(f)-r(t))}function M({events:e},n){const r=e.filter(({type:f})=>f==="warning"),t=r.filter(({phase:f,action:l})=>f&&f!=="setup"&&!l);return[...new Set([...n?.warnings??[],...[...t,...r].map(({message:f})=>f)])]}function w(e,n){const r=(0,u.Vh)(e),t=a(e,l=>l.action),f=l=>{const{record:y,action:c}=r.get(l)??{};return{name:l,reason:y?.reason,expected:y?.expected,actual:y!==c&&typeof y?.actual=="string"?(0,b.S)(E(y.actual)):y?.actual,logs:[c?.logTail??[],c?.otherLogs??[]].flat(),place:i(e,y?.source??c?.source),action:c?.name,denials:[...t.get(c?.name)??[]],attempts:(y?.attempts??[]).map(({status:p})=>p)}};return n?n.tests.filter(l=>l.class!=="pass"||l.definitionChanged).map(({name:l,class:y,blocking:c,reason:p,outcomes:$})=>({...f(l),kind:y,blocking:c,judgement:p,outcomes:$})):[...r.values()].flatMap(({name:l,record:y,outcome:c})=>c==="flaky"?[{...f(l),kind:"flaky",blocking:!1}]:o(y)?[{...f(l),kind:y.status,blocking:!0}]:[])}function _(e){const n=a(e,()=>{}).get(void 0)??[],r={blocking:!0,logs:[],denials:[],attempts:[]};return e.phases.flatMap(({phase:t,status:f,error:l,help:y,output:c,logTail:p,source:$,...P})=>{const v={...r,name:t,kind:f==="error"?"error":"fail",reason:y?`${l}
help: ${y}`:l,output:c,logs:p?[p]:[],place:i(e,$),denials:[...n]},S=[...P.assertions.map(({type:x,...D})=>({...D,name:x})),...P.isolationChecks.map(({check:x,...D})=>({...D,name:x,source:void 0}))].filter(o).map(({name:x,status:D,detail:C,source:R})=>({...r,name:`${t}: ${x}`,kind:D,reason:C,place:i(e,R)}));return l?[v,...S]:S})}function d(e,n){const r=n.map(({name:t,reason:f=""})=>[...t.split(": "),...f.split(`
`,1)]);return e.filter(t=>!r.some(f=>f.every(l=>t.includes(l))))}function g(e){return typeof e=="string"?e:JSON.stringify(e,void 0,2)}function E(e){const[,n]=/^\[?Error \[ERR_TEST_FAILURE\][\s\S]*?\n {2}cause: ([\s\S]*)\n\}$/.exec(e)??[];return n?.replace(/^ {2}/gm,"")??e}function o(e){return e.status==="fail"||e.status==="error"}function a(e,n){const r=new Map;for(const t of e.events.filter(({type:f})=>f==="egress.deny"))r.set(n(t),(r.get(n(t))??new Set).add(t.message));return r}function i({manifest:e},n){if(!n)return e?{file:e}:void 0;const r=m.posix.dirname(e??".").replace(/(^|\/)\.testenv(\/.*)?$/,"");return{file:m.posix.isAbsolute(n.file)?n.file:m.posix.join(r,n.file),line:n.line}}}),88745:((A,T,s)=>{s.d(T,{WP:()=>o,e0:()=>a,u_:()=>E});var m=s(95102),u=s(41516),b=s(29224),h=s(21650),O=s(84208),M=s(96205),w=s(36296);const _={terminal:10,summary:10,page:15,folded:1e3},d=20,g={p:[".","green"],k:["~","yellow"],f:["F","red"],s:["-","dim"]};function E(l,{color:y}){const c=(0,w.MF)(y),p=v=>[...v.slice(-d).padStart(d)].map(k=>g[k]?c[g[k][1]](g[k][0]):" ").join(""),$=v=>(0,w.pj)(v).replace(/\s+/g," ");return`${[...l.flatMap(v=>[`${c.bold($(n(v)))}: ${$(r(v))}
${t(v).join(", ")}`,...e(v).map(({id:k,title:S,rows:x})=>{const D=x.slice(0,_.terminal),C=D.map(({commit:I,figure:U})=>$(I?`since ${I} ${U}`:U)),R=Math.max(...C.map(({length:I})=>I)),j=D.map(({name:I,outcomes:U},W)=>`  ${p(U)}  ${C[W]?.padEnd(R)}  ${$(I)}`),L=x.length>D.length&&k!=="slowest"?[c.dim(`  \u2026 and ${x.length-D.length} more`)]:[];return[c.bold(S),...j,...L].join(`
`)})]),c.dim("Recent runs, oldest first: . passed  ~ flaky  F failed  - skipped")].join(`

`)}
`}function o(l){const y=e(l).flatMap(({id:p,title:$,heading:P,rows:v})=>{const k=v.slice(0,_.summary).map(({name:x,outcomes:D,commit:C,figure:R})=>{const j=p==="slowest"?[]:[[...(0,h.zE)(D)].join("\u2060")];return[(0,O.aY)(x),C?`${(0,O.aY)(C,40)} ${R}`:R,...j]}),S=p==="slowest"?[]:(0,O.v)(v,_.summary);return[`### ${$}`,(0,O.tp)(["Test",P,...p==="slowest"?[]:["Recent runs"]],k),...S]});return`
${["## History of this branch",`${t(l).join(" \xB7 ")} \xB7 the last ${(0,u.h)(l.runs,"run")}`,...y,h.VG].join(`

`)}
`}function a(l){const y=l.map((c,p)=>{const{failing:$,flakiest:P}=c,[v,k,S]=t(c),x=e(c).map(({id:D,title:C,heading:R,rows:j})=>{const L=j.slice(_.page,_.folded);return(0,b.uW)(p===0?D:`${D}-${p}`,C,[i(R,j.slice(0,_.page)),L.length>0&&(0,b.TM)(`${L.length} more`,i(R,L))])});return(0,M.P)`<header class="${$.length>0?"fail":P.length>0?"flaky":"pass"}">
<p class="repo">${n(c)}</p>
<h1>Test history</h1>
<p class="tally">${[(0,b.qS)($.length>0?"fail":"pass",v),(0,b.qS)(P.length>0?"flaky":"pass",k),(0,b.qS)("skip",S)]}</p>
<p class="quiet">${r(c)}. Runs go from the oldest on the left to the newest on the right.</p>
</header>
<main class="lists">${x}</main>`});return(0,b.MY)(`${l[0]?.repo}: test history`,y)}function i(l,y){const c=y.map(({name:p,outcomes:$,commit:P,figure:v})=>[p,[P&&(0,M.P)`<code>${P}</code> `,v],(0,b.tl)($,300)]);return(0,b.tp)(["Test",l,"Runs"],c)}function e({failing:l,flakiest:y,slowest:c}){return[{id:"failing",title:"Failing",heading:"Since",rows:l.map(({name:$,outcomes:P,since:v,runs:k})=>({name:$,outcomes:P,commit:v?.commit?(0,m.Ax)(v.commit):void 0,figure:v?`on ${f(v.endedAt)}, ${(0,u.h)(k,"run")}`:`the last ${(0,u.h)(k,"run")}`}))},{id:"flakiest",title:"Flakiest",heading:"Flaky in",rows:y.map(({name:$,outcomes:P,flakyRuns:v,runs:k})=>({name:$,outcomes:P,figure:`${v} of ${(0,u.h)(k,"run")}`}))},{id:"slowest",title:"Slowest",heading:"Usually takes",rows:c.map(({name:$,outcomes:P,typicalMs:v,share:k})=>({name:$,outcomes:P,figure:`${(0,w.p0)(v)}, ${(k*100).toFixed(1)}% of all`}))}].filter(({rows:$})=>$.length>0)}function n({repo:l,manifest:y,profile:c,params:p}){return[...[l,y!==".testenv/manifest.yaml"&&y,c!=="default"&&`profile ${c}`],...Object.entries(p).map(P=>P.join("="))].filter(Boolean).join(" \xB7 ")}function r({runs:l,newest:{commit:y,endedAt:c}}){return`${(0,u.h)(l,"run")}, the last ${y?`at ${(0,m.Ax)(y)} `:""}on ${f(c)}`}function t({failing:l,flakiest:y,tests:c}){return[`${l.length} failing`,`${y.length} flaky`,`${(0,u.h)(c,"test")} in all`]}function f(l){return/^\d{4}-\d\d-\d\d/.exec(l)?.[0]??"an unknown day"}}),29224:((A,T,s)=>{s.d(T,{qS:()=>w,ov:()=>E,TM:()=>d,tl:()=>a,hr:()=>o,MY:()=>O,EC:()=>g,uW:()=>M,tp:()=>_});var m=s(56667),u=s(96205);const b=(0,u.P)`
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
`,h={p:"pass",f:"fail",k:"flaky",s:"skip"};function O(i,e){return(0,u.P)`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${i}</title>
<style>${b}</style>
</head>
<body>
${e}
</body>
</html>
`.source}function M(i,e,n){return(0,u.P)`<section id="${i}"><h2>${e}</h2>${n}</section>`}function w(i,e=i){return(0,u.P)`<span class="badge ${i}">${e}</span>`}function _(i,e){const n=t=>(0,u.P)`<tr>${t.map(f=>(0,u.P)`<td>${f}</td>`)}</tr>\n`,r=i.map(t=>(0,u.P)`<th>${t}</th>`);return(0,u.P)`<table><thead><tr>${r}</tr></thead><tbody>${e.map(n)}</tbody></table>`}function d(i,e,n=!1){return(0,u.P)`<details${n&&" open"}><summary>${i}</summary>${e}</details>`}function g(i){return(0,u.P)`<pre>\n${i}</pre>`}function E({expected:i,actual:e}){const n=(r,t)=>t!==void 0&&(0,u.P)`<div class="${r.toLowerCase()}"><h4>${r}</h4>${g((0,m.JJ)(t))}</div>`;if(!(i===void 0&&e===void 0))return(0,u.P)`<div class="sides">${n("Expected",i)}${n("Actual",e)}</div>`}function o(i,e){const n=e.get(i),r=(0,u.P)`<code>${i}</code>`;if(!n||"omitted"in n)return(0,u.P)`<p class="quiet">${r} is in the run's folder</p>`;if("picture"in n)return d(r,(0,u.P)`<img src="${n.picture}" alt="${i}">`);const t=n.cut&&(0,u.P)`<p class="quiet">Only the end is shown. The run's folder has the whole file.</p>`;return d(r,[t,g(n.text||"(empty)")])}function a(i,e=150){if(!i)return;const n=[...i.matchAll(/(.)\1*/g)].map(([l,y=""])=>(0,u.P)`<i class="${h[y]}" style="flex:${l.length}"></i>`),r=l=>i.split(l).length-1,t=`last ${i.length} base runs: ${r("p")} passed, ${r("k")} flaky, ${r("f")} failed`,f=Math.min(e,i.length*8);return(0,u.P)`<span class="history" role="img" aria-label="${t}" title="${t}" style="width:${f}px">${n}</span>`}}),21650:((A,T,s)=>{s.d(T,{AM:()=>E,VG:()=>_,Zy:()=>g,w4:()=>a,xd:()=>o,zE:()=>e});var m=s(61191),u=s(41516),b=s(56667),h=s(84208);const O=15,M=3,w={p:"\u{1F7E9}",k:"\u{1F7E8}",f:"\u{1F7E5}",s:"\u2B1C"},_="Oldest first: \u{1F7E9} passed, \u{1F7E8} flaky, \u{1F7E5} failed, \u2B1C skipped.",d={pass:"\u2705 pass",fail:"\u274C fail",error:"\u26A0\uFE0F error",skip:"\u2796 skip"};function g(r,t){const f=r.filter(({kind:c})=>c==="flaky");if(f.length===0)return[];const l=i(["Test","Attempts","Recent runs of the base branch"],f,t,c=>{const p=c.attempts.length>M&&c.judgement?(0,h.CS)(c.judgement):c.attempts.slice(0,20).join(" \u2192 ");return[(0,h.aY)(c.name),p,n(c.outcomes)]}),y=f.some(c=>c.outcomes)?_:"";return["### Flaky",l,y]}function E(r,t){const f=(...v)=>r.filter(({kind:k,blocking:S})=>!S&&v.includes(k)),l=(v,k)=>i(["Test","Note"],v,t,S=>[(0,h.aY)(S.name),(0,h.CS)(k(S)??"",200)]),[y,c,p]=[f("removed","pass"),f("known-failure"),f("fixed","new")],$=v=>v.judgement,P=f("quarantined");return[...P.length>0?["### In quarantine",l(P,$)]:[],...y.length>0?["### Removed or changed",l(y,$)]:[],c.length>0?(0,h.TM)(`${(0,u.h)(c.length,"known failure")}, already failing on the base`,l(c,v=>v.reason??v.judgement)):"",p.length>0?(0,h.TM)((0,u.h)(p.length,"fixed or new test"),l(p,$)):""]}function o(r,t,f){const l=(0,b.nZ)(r,t);if(l.length===0)return[];const y=Math.min(f,10);return["### Warnings",l.slice(0,y).map(p=>`- ${(0,h.CS)(p)}`).join(`
`),...(0,h.v)(l,y)]}function a(r,t){const f=r.phases.flatMap(c=>c.isolationChecks);if(f.length===0)return[];const l=Object.entries({fail:"failed",error:"could not look",pass:"passed",skip:"did not apply"}).map(([c,p])=>({name:p,count:f.filter($=>$.status===c).length})).flatMap(({name:c,count:p})=>p>0?[`${p} ${c}`]:[]),y=i(["Check","Status","What it looked at"],f,t,({check:c,status:p,detail:$})=>[(0,h.aY)(c,80),d[p],(0,h.CS)($??"",300)]);return[(0,h.TM)(`Isolation checks: ${l.join(", ")}`,y)]}function i(r,t,f,l){return[(0,h.tp)(r,t.slice(0,f).map(l)),...(0,h.v)(t,f)].join(`

`)}function e(r){return[...r.slice(-O)].map(t=>w[t]??"").join("")}function n(r=""){return r===""?"none stored":`${e(r)} flaky in ${(0,m.oP)({outcomes:r})} of ${r.length}`}}),84208:((A,T,s)=>{s.d(T,{$Q:()=>E,CS:()=>M,EU:()=>w,TM:()=>d,aY:()=>O,tp:()=>_,v:()=>g});var m=s(36296);const u=new RegExp(`^=$|^[("']*(?:[\\p{L}\\p{M}\\p{N}]+(?:['\u2019-]\\p{L}+)*|\\d+\\.\\d+\\p{L}*)%?[)"',.:;?]*$`,"u"),b=/^\d+[.)]$/,h=/[,.:;]$/;function O(e,n=200){const r=a(e,n)||" ",t="`".repeat(i(r)+1);return t.length>1?`${t} ${r} ${t}`:`\`${r}\``}function M(e,n=400){const r=[];for(const t of a(e,n).split(" ").filter(Boolean)){const f=u.test(t)&&!(r.length===0&&b.test(t)),l=r.at(-1);l?.plain===f?l.text+=` ${t}`:r.push({plain:f,text:t})}return r.map(t=>t.plain?t.text:o(t.text)).join(" ")}function w(e,n="text"){const r="`".repeat(Math.max(3,i(e)+1));return`${r}${n}
${(0,m.pj)(e)}
${r}`}function _(e,n){const r=t=>t.replaceAll("\\|","\\\u200B|").replaceAll("|","\\|");return[e,e.map(()=>"---"),...n].map(t=>`| ${t.map(r).join(" | ")} |`).join(`
`)}function d(e,n){return`<details><summary>${e}</summary>

${n}

</details>`}function g(e,n){return e.length>n?[`\u2026and ${e.length-n} more.`]:[]}function E(e,n){return e.length>n?`${e.slice(0,n-1).replace(/[\ud800-\udbff]$/,"")}\u2026`:e}function o(e){const n=e.length>1&&h.test(e)?e.slice(-1):"";return O(e.slice(0,e.length-n.length),e.length)+n}function a(e,n){return(0,m.pj)(E(e,n)).replace(/\s+/g," ").trim()}function i(e){return((0,m.pj)(e).match(/`+/g)??[]).reduce((n,r)=>Math.max(n,r.length),0)}}),96205:((A,T,s)=>{s.d(T,{P:()=>O});var m=s(57975);class u{source;constructor(_){this.source=_}}const b={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;","'":"&#39;"},h=/[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]/gu;function O(w,..._){return new u(w.reduce((d,g,E)=>d+M(_[E-1])+g))}function M(w){return w instanceof u?w.source:Array.isArray(w)?w.map(M).join(""):w===!1||w===null||w===void 0?"":(0,m.stripVTControlCharacters)(String(w)).replaceAll(h,"\uFFFD").replaceAll(/[&<>"']/g,_=>b[_]??_)}}),30402:((A,T,s)=>{s.d(T,{L:()=>u});var m=s(36296);function u(h){const O=new Set;return M=>M.type==="warning"&&O.size===O.add(M.message).size?void 0:b(M,h)}function b(h,{color:O}){const M=(0,m.MF)(O),w=_=>{const{status:d,durationMs:g}=h.payload;return`${(0,m.w8)(d,M)} ${(0,m.pj)(_)} ${M.dim(d==="skip"?"skipped":(0,m.p0)(g))}`};switch(h.type){case"run.start":return M.bold(`testenv: ${(0,m.pj)(h.message)}`);case"phase.end":return w(h.phase??"");case"action.end":return`  ${w(h.action??"")}`;case"attempt.start":case"base.start":case"base.end":return M.bold((0,m.pj)(h.message));case"step.start":case"service.ready":case"note":return`  ${M.dim((0,m.pj)(h.message))}`;case"warning":return`  ${M.yellow("warning:")} ${(0,m.pj)(h.message).replaceAll(`
`,`
    `)}`;default:return}}}),36296:((A,T,s)=>{s.d(T,{MF:()=>O,p0:()=>_,pj:()=>M,w8:()=>w});var m=s(57975);const u={bold:[1,22],dim:[2,22],red:[31,39],green:[32,39],yellow:[33,39]},[b,h]=[!0,!1].map(d=>Object.fromEntries(Object.entries(u).map(([g,[E,o]])=>[g,a=>d?`\x1B[${E}m${a}\x1B[${o}m`:a])));function O(d){return d?b:h}function M(d){return/[^\P{Cc}\n\t]/u.test(d)?(0,m.stripVTControlCharacters)(d).replace(/[^\P{Cc}\n\t]/gu,""):d}function w(d,g){return d==="pass"?g.green("\u2713"):d==="skip"?g.dim("-"):g.red(d==="fail"?"\u2717":"!")}function _(d){return d<1e3?`${Math.round(d)} ms`:`${(d/1e3).toFixed(1)} s`}}),41516:((A,T,s)=>{s.d(T,{h:()=>m});function m(u,b,h=`${b}s`){return`${u} ${u===1?b:h}`}}),83210:((A,T,s)=>{s.d(T,{N:()=>m,Q:()=>u});function m(b){return b==="fail"||b==="error"}function u(b){return["fail","error","pass"].find(h=>b.includes(h))??"skip"}})};
