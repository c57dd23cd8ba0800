/** The named pipe, in the network's folder, on which a launcher announces its process id. */
export const LAUNCHERS_PIPE = "launchers";

/**
 * Stands on the host for a command that the agent runs in the container: its streams, signals and exit code. A shell
 * script, since Node takes ten times as long to start. Its arguments are the network's folder and the command.
 *
 * It has named pipes of its own. On PID.to (3) it sends the request and then each signal, as fields that end in NUL.
 * On PID.from (4) it gets lines. PID.0 to PID.2 (5 to 7) carry each stream that the agent cannot open for itself.
 */
export const LAUNCHER = String.raw`
PATH=/usr/bin:/bin:$PATH folder=$1 own=$1/$$ mask=$(umask) copying=0 code= input= lingers=
shift
mkfifo -m 600 "$own.to" "$own.from" "$own.0" "$own.1" "$own.2" || exit 126
# Opening a pipe both ways first keeps the second opening from waiting.
exec 3<>"$own.to" 9<>"$own.0" 5>"$own.0" 9<>"$own.1" 6<"$own.1" 9<>"$own.2" 7<"$own.2" 9<&0
echo $$ >"$folder/${LAUNCHERS_PIPE}"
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
`;
