export const id=7257,ids=[7257],modules={91785:(function(h,u,a){a.d(u,{CU:()=>m,Iq:()=>$,Kf:()=>d,_u:()=>f,r7:()=>p,xz:()=>t});function d(e){return e.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&")}function $(e){return e.replace(/[\\*?]/g,"\\$&")}function t(e){return/[*?]/.test(e.replace(/\\./gs,""))?void 0:e.replace(/\\([*?\\])/g,"$1")}function f(e){const c=e.replace(/\\([*?\\])|\*+|[?$()+.[\\\]^{|}]/g,(n,r)=>n.startsWith("*")?".*":n==="?"?".":`\\${r??n}`);return new RegExp(`^${c}$`,"su")}function m(e){return[e,...[...e.matchAll(/ > /g)].map(({index:c})=>e.slice(0,c))]}function p(e){return/^[\w@%+=:,./-]+$/.test(e)?e:`'${e.replaceAll("'","'\\''")}'`}}),37257:(function(h,u,a){a.r(u),a.d(u,{answerCall:()=>e,askRun:()=>p,composeShim:()=>f,dockerShim:()=>m});var d=a(77030),$=a(38321),t=a(91785);function f(n){return`#!/bin/sh
exec ${(0,t.r7)(n)} compose "$@"
`}function m(n,r,s){return`#!/bin/sh
shims=${(0,t.r7)(n)} all=:$PATH:
case $all in *:"$shims":*) all=\${all%%:"$shims":*}:\${all#*:"$shims":} all=\${all#:} PATH=\${all%:} ;; esac
case " $* " in *" compose "*)
  answer=$(NODE_OPTIONS= ${r.map(t.r7).join(" ")} "$@" </dev/null) || exit
  eval "$answer" ;;
esac
unset PODMAN_COMPOSE_PROVIDER
${s?`shift; exec ${s.map(t.r7).join(" ")}`:"exec docker"} "$@"
`}async function p([n="",...r]){const s=(0,d.connect)(n).end(JSON.stringify({args:r,cwd:process.cwd(),env:process.env})),o=await(0,$.text)(s).catch(()=>"");process.stdout.write(o||c({exit:{code:1,text:"testenv: the run of this command has ended"}}))}async function e(n,r){try{const s=await(0,$.json)(n.on("error",()=>{}).iterator({destroyOnReturn:!1}));n.end(c(await r(s)))}catch{n.destroy()}}function c({args:n,env:r={},model:s,exit:o}){if(o)return`printf '%s\\n' ${(0,t.r7)(o.text)} >&${o.code===0?1:2}; exit ${o.code}`;const _=Object.entries(r).filter(([l])=>/^[A-Za-z_]\w*$/.test(l)).map(([l,i])=>`export ${l}=${(0,t.r7)(i)}`);if(s!==void 0){const[l,i]=[s,`${s}.held`].map(t.r7);_.push(`mkfifo ${i} || exit`,`{ read -r _ <${i}; rm -f ${l} ${i}; } >/dev/null 2>&1 &`),_.push(`exec 9>${i}`)}return[..._,n?`set -- ${n.map(t.r7).join(" ")}`:":"].join(`
`)}})};
