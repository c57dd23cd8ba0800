export const id=678,ids=[678],modules={678:(function(j,g,l){l.r(g),l.d(g,{serveLaunchers:()=>W});var $=l(421),c=l(24),P=l(30),R=l(161),S=l(760),b=l(481),Q=l(598),k=l(500);function M(){return process.platform!=="linux"?v(["-A"]):(0,c.readdirSync)("/proc").flatMap(n=>/^\d+$/.test(n)?x(Number(n))??[]:[])}function U(n){return process.platform==="linux"?x(n):v(["-p",String(n)])[0]}function Z(n){return(process.platform==="linux"?readdirSync("/proc").flatMap(e=>/^\d+$/.test(e)?[[e,...y(e,"cmdline").split("\0")]]:[]):T(["-Aww","-o","pid=,args="]).split(`
`).map(e=>e.trim().split(/ +/))).filter(e=>e.includes(n)).map(([e,...o])=>({pid:Number(e),words:o}))}function y(n,t){try{return(0,c.readFileSync)(`/proc/${n}/${t}`,"utf8")}catch{return""}}function p(n,t){try{return process.kill(n,t)}catch(e){return e.code==="EPERM"}}function E(n){return/^Max file locks +(\d+)/m.exec(y(n,"limits"))?.[1]??""}function x(n){let t;try{t=(0,c.readFileSync)(`/proc/${n}/stat`,"utf8")}catch{return}const e=t.slice(t.lastIndexOf(")")+2).split(" ");return{pid:n,parent:Number(e[1]),group:Number(e[2]),startTime:e[19]??"",zombie:e[0]==="Z"}}function T(n){const t={PATH:"/bin:/usr/bin",LC_ALL:"C",TZ:"UTC"};return(0,$.spawnSync)("ps",n,{encoding:"utf8",env:t,maxBuffer:2**28}).stdout}function v(n){return[...T([...n,"-o","pid=,ppid=,pgid=,state=,lstart="]).matchAll(/^ *(\d+) +(\d+) +(\d+) +(\S+) +(.+?) *$/gm)].map(([,e,o,s,a,r])=>({pid:Number(e),parent:Number(o),group:Number(s),startTime:r??"",zombie:a?.startsWith("Z")??!1}))}const I=400,G=2e3;function B(){return String(randomInt(2**47,2**48-1))}function _(n){return process.platform==="linux"?`{ ulimit -S -w ${n} || ulimit -S -x ${n}; } 2>/dev/null; `:""}function C(n){return{pid:n,startTime:U(n)?.startTime??""}}class J{path;constructor(t){this.path=t}add({pid:t,startTime:e,mark:o=""}){appendFileSync(this.path,`${t}	${e}	${o}
`)}forget({pid:t}){existsSync(this.path)&&appendFileSync(this.path,`${t}
`)}read(){const t=new Map;for(const e of existsSync(this.path)?readFileSync(this.path,"utf8").split(`
`):[]){const[o,s,a]=e.split("	");s===void 0?t.delete(Number(o)):t.set(Number(o),{pid:Number(o),startTime:s,mark:a||void 0})}return[...t.values()]}}async function L(n){const t=performance.now(),e=new Map(n.map(s=>[s.pid,s])),o=new Set;for(;;){const s=N([...e.values()]),a=performance.now()-t;if(s.length===0||a>I+G)return s.map(({pid:r})=>r);for(const r of s)e.set(r.pid,{...r,mark:e.get(r.pid)?.mark}),a>I?p(r.pid,"SIGKILL"):o.has(r.pid)||p(r.pid,"SIGTERM"),o.add(r.pid);await(0,k.setTimeout)(Math.min(2+a,40))}}function N(n){if(n.length===0)return[];const t=M().filter(({pid:r})=>r!==process.pid),e=new Map(t.map(({pid:r,startTime:i})=>[r,i])),o=new Set(n.filter(({pid:r,startTime:i})=>(e.get(r)??i)===i).map(({pid:r})=>r)),s=n.flatMap(({mark:r})=>r??[]);for(const{pid:r}of s.length>0?t:[])s.includes(E(r))&&o.add(r);const a=new Set;for(let r=-1;a.size>r;){r=a.size;for(const i of t)!o.has(i.pid)&&!o.has(i.group)&&!o.has(i.parent)||(o.add(i.pid),a.add(i))}return[...a].filter(({zombie:r})=>!r)}const O="launchers",V=String.raw`
PATH=/usr/bin:/bin:$PATH folder=$1 own=$1/$$ mask=$(umask) copying=0 code= input= lingers=
shift
mkfifo -m 600 "$own.to" "$own.from" "$own.0" "$own.1" "$own.2" || exit 126
# Opening a pipe both ways first keeps the second opening from waiting.
exec 3<>"$own.to" 9<>"$own.0" 5>"$own.0" 9<>"$own.1" 6<"$own.1" 9<>"$own.2" 7<"$own.2" 9<&0
echo $$ >"$folder/${O}"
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
`,A=200,H={lingering:20,otherwise:2e3};function W(n){const t=new Set,e=(0,S.join)(n,O);return(0,$.execFileSync)("mkfifo",["-m","600",e]),(0,b.createInterface)({input:m(e,c.constants.O_RDWR,"read")}).on("line",async o=>{const s=[];t.add(s),await F((0,S.join)(n,o),s).catch(()=>{}),await L(s),t.delete(s)}),{endCommands:()=>L([...t].flat())}}async function F(n,t){const e=Y(m(`${n}.to`,c.constants.O_RDONLY,"read")),o=m(`${n}.from`,c.constants.O_RDWR,"write"),s=async()=>(await e.next()).value??Promise.reject(new Error("it has gone")),a=async r=>{const i=[];for(;i.length<r;)i.push(await s());return i};try{const[r,i="",...h]=await a(5),f=await a(Number(await s())),u={};for(let d=await s();d!=="";d=await s())u[d.slice(0,d.indexOf("="))]=d.slice(d.indexOf("=")+1);const w=h.map(d=>K(d,n));for(const d of["to","from",0,1,2])(0,c.rmSync)(`${n}.${d}`);process.umask(i),o.write(`started
`),z(f,{cwd:r,env:u,stdio:w},o,t);for await(const d of e)D(d,t)}finally{o.end(`gone
`,()=>o.destroy())}}function z([n="",...t],e,o,s){const a=(0,$.spawn)(n,t,{...e,detached:!0});for(const i of e.stdio)(0,c.closeSync)(i);a.once("error",()=>o.write(`exit 126
`));const{pid:r}=a;r!==void 0&&(s.push(C(r)),a.once("exit",(i,h)=>{const f=p(-r,0);if(f||s.shift(),!o.writable)return;o.write(`${f?`lingers
`:""}exit ${i??128+R.constants.signals[h??"SIGKILL"]}
`);const u=setTimeout(()=>o.write(`late
`),H[f?"lingering":"otherwise"]),w=f?setInterval(()=>p(-r,0)||o.destroy(),A):void 0;o.once("close",()=>{clearTimeout(u),clearInterval(w)})}))}function D(n,t){const[e]=t;["SIGTERM","SIGINT","SIGHUP","SIGQUIT"].includes(n)&&t.push(...N(t)),e&&p(-e.pid,n)}function m(n,t,e){const o=(0,c.openSync)(n,t|c.constants.O_NONBLOCK);return new P.Socket({fd:o,readable:e==="read",writable:e==="write"}).on("error",()=>{})}function K(n,t){const e=(0,c.openSync)(n,c.constants.O_RDWR|c.constants.O_NOCTTY);if(!n.startsWith(t))return e;const o=(0,c.openSync)(n,n===`${t}.0`?c.constants.O_RDONLY:c.constants.O_WRONLY);return(0,c.closeSync)(e),o}async function*Y(n){let t="";for await(const e of n.setEncoding("utf8")){const o=(t+e).split("\0");t=o.pop()??"",yield*o}}})};
