# Sourced by the scripts that start a private engine: its namespaces and cgroups.

# The comment at the top of the calling script.
usage() { sed -n '2,/^[^#]/s/^# \?//p' "$0"; }

# Lines of NAME PATH: the cgroups that this process is in. None under cgroup v2, where a cgroup with processes
# cannot hand controllers down.
hierarchies() {
  [ -e /sys/fs/cgroup/cgroup.controllers ] || sed -E 's/^[0-9]+:(name=)?//; s/^:/unified:/; s/:/ /' /proc/self/cgroup
}

# enter FLAGS ARG...: runs the calling script again as `--inside STATE ARG...`, in new namespaces.
# Its root cgroup is a new child of the caller's, so the caller's limits hold for containers and builds too.
enter() {
  local flags=$1 group file; shift
  state=$(mktemp -d "$cache/run.XXXXXX") groups=; chmod 755 "$state"
  trap leave EXIT
  groups=$(hierarchies | while read -r name path; do echo "/sys/fs/cgroup/$name${path%/}/test-${state##*/}"; done)
  for group in $groups; do
    mkdir "$group"
    [[ $group != */cpuset/* ]] || for file in cpuset.{cpus,mems}; do cat "$group/../$file" >"$group/$file"; done
  done
  (for group in $groups; do echo $BASHPID >"$group/cgroup.procs"; done
    exec setpriv --pdeathsig KILL unshare $flags ${groups:+--cgroup} --mount --pid --fork --kill-child --mount-proc \
      "$cache/base/usr/bin/tini-static" -g -- "$0" --inside "$state" "$@")
}

# After a signal, what was started is still in the cgroups, which cannot go until it has.
leave() {
  for _ in $(seq 100); do
    [ -n "$groups" ] && [ -n "$(ls -d $groups 2>/dev/null)" ] || break
    { kill -KILL $(cat "${groups%%$'\n'*}/cgroup.procs") || :; find $groups -depth -type d -delete; } 2>/dev/null || sleep 0.1
  done
  # An engine's files can take most of a minute to go, and nothing waits for that.
  setsid rm -rf "$state" </dev/null &>/dev/null &
}

# First thing inside: shows only our own cgroups, locks the machine-wide settings, and keeps writes to /var/lib here.
confine() {
  local path name type own; own=$(hierarchies)
  for path in /proc/sys/{vm,kernel,fs}; do mount --bind -o ro "$path" "$path"; done
  mkdir "$state"/{lib,work}
  mount -t overlay -o "lowerdir=/var/lib,upperdir=$state/lib,workdir=$state/work" overlay /var/lib
  [ -n "$own" ] || return 0
  [ ! -w /sys ] || mount -t sysfs -o ro sysfs /sys
  mount -t tmpfs tmpfs /sys/fs/cgroup
  while read -r name _; do
    case $name in unified) type=(cgroup2) ;; systemd) type=(cgroup -o none,name=systemd) ;; *) type=(cgroup -o "$name") ;; esac
    mount --mkdir -t "${type[@]}" cgroup "/sys/fs/cgroup/$name"
  done <<<"$own"
}
