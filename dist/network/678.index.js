export const id=678,ids=[678],modules={678:((K,g,l)=>{l.r(g),l.d(g,{serveLaunchers:()=>A});var $=l(421),c=l(24),N=l(30),O=l(161),S=l(760),R=l(481),Y=l(598),P=l(500);function k(){return process.platform!=="linux"?x(["-A"]):(0,c.readdirSync)("/proc").flatMap(n=>/^\d+$/.test(n)?y(Number(n))??[]:[])}function b(n){return process.platform==="linux"?y(n):x(["-p",String(n)])[0]}function p(n,t){try{return process.kill(n,t)}catch(e){return e.code==="EPERM"}}function M(n){try{return/^Max file locks +(\d+)/m.exec((0,c.readFileSync)(`/proc/${n}/limits`,"utf8"))?.[1]??""}catch{return""}}function y(n){let t;try{t=(0,c.readFileSync)(`/proc/${n}/stat`,"utf8")}catch{return}const e=t.slice(t.lastIndexOf(")")+2).split(" ");return{pid:n,parent:Number(e[1]),group:Number(e[2]),startTime:e[19]??"",zombie:e[0]==="Z"}}function x(n){const t={PATH:"/bin:/usr/bin",LC_ALL:"C",TZ:"UTC"},{stdout:e}=(0,$.spawnSync)("ps",[...n,"-o","pid=,ppid=,pgid=,state=,lstart="],{encoding:"utf8",env:t});return[...e.matchAll(/^ *(\d+) +(\d+) +(\d+) +(\S+) +(.+?) *$/gm)].map(([,r,s,a,o,i])=>({pid:Number(r),parent:Number(s),group:Number(a),startTime:i??"",zombie:o?.startsWith("Z")??!1}))}const T=400,U=2e3;function j(){return String(randomInt(2**47,2**48-1))}function Q(n){return process.platform==="linux"?`{ ulimit -S -w ${n} || ulimit -S -x ${n}; } 2>/dev/null; `:""}function E(n){return{pid:n,startTime:b(n)?.startTime??""}}class Z{path;constructor(t){this.path=t}add({pid:t,startTime:e,mark:r=""}){appendFileSync(this.path,`${t}	${e}	${r}
`)}forget({pid:t}){existsSync(this.path)&&appendFileSync(this.path,`${t}
`)}read(){const t=new Map;for(const e of existsSync(this.path)?readFileSync(this.path,"utf8").split(`
`):[]){const[r,s,a]=e.split("	");s===void 0?t.delete(Number(r)):t.set(Number(r),{pid:Number(r),startTime:s,mark:a||void 0})}return[...t.values()]}}async function v(n){const t=performance.now(),e=new Map(n.map(s=>[s.pid,s])),r=new Set;for(;;){const s=I([...e.values()]),a=performance.now()-t;if(s.length===0||a>T+U)return s.map(({pid:o})=>o);for(const o of s)e.set(o.pid,{...o,mark:e.get(o.pid)?.mark}),a>T?p(o.pid,"SIGKILL"):r.has(o.pid)||p(o.pid,"SIGTERM"),r.add(o.pid);await(0,P.setTimeout)(Math.min(2+a,40))}}function I(n){if(n.length===0)return[];const t=k().filter(({pid:o})=>o!==process.pid),e=new Map(t.map(({pid:o,startTime:i})=>[o,i])),r=new Set(n.filter(({pid:o,startTime:i})=>(e.get(o)??i)===i).map(({pid:o})=>o)),s=n.flatMap(({mark:o})=>o??[]);for(const{pid:o}of s.length>0?t:[])s.includes(M(o))&&r.add(o);const a=new Set;for(let o=-1;a.size>o;){o=a.size;for(const i of t)!r.has(i.pid)&&!r.has(i.group)&&!r.has(i.parent)||(r.add(i.pid),a.add(i))}return[...a].filter(({zombie:o})=>!o)}const L="launchers",B=String.raw`
PATH=/usr/bin:/bin:$PATH folder=$1 own=$1/$$ mask=$(umask) copying=0 code= input= lingers=
shift
mkfifo -m 600 "$own.to" "$own.from" "$own.0" "$own.1" "$own.2" || exit 126
# Opening a pipe both ways first keeps the second opening from waiting.
exec 3<>"$own.to" 9<>"$own.0" 5>"$own.0" 9<>"$own.1" 6<"$own.1" 9<>"$own.2" 7<"$own.2" 9<&0
echo $$ >"$folder/${L}"
exec 4<"$own.from" 8>"$own.from"

place() {
  [ /proc/$$/fd/$1 -ef /dev/null ] && path=/dev/null && return
  [ -t $1 ] && path=$(readlink /proc/$$/fd/$1) && [ "$path" != /dev/tty ] && [ -r "$path" ] && [ -w "$path" ] && return
  path=$own.$1
}
place 0; in=$path; place 1; out=$path; place 2; err=$path
[ /proc/$$/fd/2 -ef /proc/$$/fd/1 ] && err=$out
{ printf '%s\0' "$PWD" "$mask" "$in" "$out" "$err" $# "$@"; cat /proc/$$/environ; printf '\0'; } >&3

for name in INT TERM HUP QUIT USR1 USR2 WINCH CONT; do trap "signalled=1; printf 'SIG$name\0' >&3" $name; done
trap 'signalled=1; printf "SIGSTOP\0" >&3; kill -STOP $$' TSTP

# It ends with its input, so that what the command prints on a signal is not lost.
copy() {
  copying=$((copying + 1))
  (trap '' INT TERM HUP QUIT USR1 USR2; exec <&$1 >&$2 2>/dev/null 3>&- 4<&- 5>&- 6<&- 7<&- 9<&-; cat; echo copied >&8) &
}
while [ -z "$code" ] || [ $copying != 0 ]; do
  signalled=
  read -r word value <&4 || { [ "$signalled" ] && continue; break; }
  case $word in
    started)
      [ "$in" != "$own.0" ] || { cat <&9 >&5 2>/dev/null 3>&- 4<&- 6<&- 7<&- 8>&- & input=$!; }
      [ "$out" != "$own.1" ] || copy 6 1
      [ "$err" != "$own.2" ] || copy 7 2
      exec 5>&- 6<&- 7<&- 8>&- ;;
    exit) code=$value ;;
    lingers) lingers=1 ;;
    copied) copying=$((copying - 1)) ;;
    *) break ;;
  esac
done
[ -z "$input" ] || kill -KILL $input 2>/dev/null
[ "$code" ] || { echo "testenv: the container of the command's private network has gone" >&2; exit 137; }
# This stands in our process group for what the command left running, so that ending one ends the other.
[ -z "$lingers" ] || { cat <&4 >/dev/null 2>&1 9<&- & }
exit $code
`,G=200,C={lingering:20,otherwise:2e3};function A(n){const t=new Set,e=(0,S.join)(n,L);return(0,$.execFileSync)("mkfifo",["-m","600",e]),(0,R.createInterface)({input:m(e,c.constants.O_RDWR,"read")}).on("line",async r=>{const s=[];t.add(s),await H((0,S.join)(n,r),s).catch(()=>{}),await v(s),t.delete(s)}),{endCommands:()=>v([...t].flat())}}async function H(n,t){const e=D(m(`${n}.to`,c.constants.O_RDONLY,"read")),r=m(`${n}.from`,c.constants.O_RDWR,"write"),s=async()=>(await e.next()).value??Promise.reject(new Error("it has gone")),a=async o=>{const i=[];for(;i.length<o;)i.push(await s());return i};try{const[o,i="",...h]=await a(5),f=await a(Number(await s())),u={};for(let d=await s();d!=="";d=await s())u[d.slice(0,d.indexOf("="))]=d.slice(d.indexOf("=")+1);const w=h.map(d=>F(d,n));for(const d of["to","from",0,1,2])(0,c.rmSync)(`${n}.${d}`);process.umask(i),r.write(`started
`),W(f,{cwd:o,env:u,stdio:w},r,t);for await(const d of e)z(d,t)}finally{r.end(`gone
`,()=>r.destroy())}}function W([n="",...t],e,r,s){const a=(0,$.spawn)(n,t,{...e,detached:!0});for(const i of e.stdio)(0,c.closeSync)(i);a.once("error",()=>r.write(`exit 126
`));const{pid:o}=a;o!==void 0&&(s.push(E(o)),a.once("exit",(i,h)=>{const f=p(-o,0);if(f||s.shift(),!r.writable)return;r.write(`${f?`lingers
`:""}exit ${i??128+O.constants.signals[h??"SIGKILL"]}
`);const u=setTimeout(()=>r.write(`late
`),C[f?"lingering":"otherwise"]),w=f?setInterval(()=>p(-o,0)||r.destroy(),G):void 0;r.once("close",()=>{clearTimeout(u),clearInterval(w)})}))}function z(n,t){const[e]=t;["SIGTERM","SIGINT","SIGHUP","SIGQUIT"].includes(n)&&t.push(...I(t)),e&&p(-e.pid,n)}function m(n,t,e){const r=(0,c.openSync)(n,t|c.constants.O_NONBLOCK);return new N.Socket({fd:r,readable:e==="read",writable:e==="write"}).on("error",()=>{})}function F(n,t){const e=(0,c.openSync)(n,c.constants.O_RDWR|c.constants.O_NOCTTY);if(!n.startsWith(t))return e;const r=(0,c.openSync)(n,n===`${t}.0`?c.constants.O_RDONLY:c.constants.O_WRONLY);return(0,c.closeSync)(e),r}async function*D(n){let t="";for await(const e of n.setEncoding("utf8")){const r=(t+e).split("\0");t=r.pop()??"",yield*r}}})};
