export const id=7257,ids=[7257],modules={91785:((h,$,s)=>{s.d($,{Iq:()=>u,Kf:()=>_,_u:()=>t,r7:()=>f});function _(e){return e.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&")}function u(e){return e.replace(/[\\*?]/g,"\\$&")}function t(e){const m=e.replace(/\\([*?\\])|\*+|[?$()+.[\\\]^{|}]/g,(l,d)=>l.startsWith("*")?".*":l==="?"?".":`\\${d??l}`);return new RegExp(`^${m}$`,"su")}function f(e){return/^[\w@%+=:,./-]+$/.test(e)?e:`'${e.replaceAll("'","'\\''")}'`}}),37257:((h,$,s)=>{s.r($),s.d($,{DOCKER_COMPOSE_SHIM:()=>f,answerCall:()=>l,askRun:()=>m,dockerShim:()=>e});var _=s(77030),u=s(38321),t=s(91785);const f=`#!/bin/sh
exec "$(dirname "$0")/docker" compose "$@"
`;function e(n,r){return`#!/bin/sh
shims=${(0,t.r7)(n)} all=:$PATH:
case $all in *:"$shims":*) all=\${all%%:"$shims":*}:\${all#*:"$shims":} all=\${all#:} PATH=\${all%:} ;; esac
case " $* " in *" compose "*)
  answer=$(NODE_OPTIONS= ${r.map(t.r7).join(" ")} "$@" </dev/null) || exit
  eval "$answer" ;;
esac
exec docker "$@"
`}async function m([n="",...r]){const a=(0,_.connect)(n).end(JSON.stringify({args:r,cwd:process.cwd(),env:process.env})),c=await(0,u.text)(a).catch(()=>"");process.stdout.write(c||d({exit:{code:1,text:"testenv: the run of this command has ended"}}))}async function l(n,r){try{const a=await(0,u.json)(n.on("error",()=>{}).iterator({destroyOnReturn:!1}));n.end(d(await r(a)))}catch{n.destroy()}}function d({args:n,env:r={},model:a,exit:c}){if(c)return`printf '%s\\n' ${(0,t.r7)(c.text)} >&${c.code===0?1:2}; exit ${c.code}`;const p=Object.entries(r).filter(([i])=>/^[A-Za-z_]\w*$/.test(i)).map(([i,o])=>`export ${i}=${(0,t.r7)(o)}`);if(a!==void 0){const[i,o]=[a,`${a}.held`].map(t.r7);p.push(`mkfifo ${o} || exit`,`{ read -r _ <${o}; rm -f ${i} ${o}; } >/dev/null 2>&1 &`),p.push(`exec 9>${o}`)}return[...p,n?`set -- ${n.map(t.r7).join(" ")}`:":"].join(`
`)}})};
