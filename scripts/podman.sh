# Sourced by with-engine: Podman as root, with its socket.

unpack_podman() {
  case $engine in
    podman) from_conda "$cache/engine-podman/usr" podman=5.8 aardvark-dns ;;
    podman4) unpack "$cache/engine-podman4" bookworm podman conmon netavark aardvark-dns golang-github-containers-common \
      libsubid4 libgpgme11 libassuan0 ;;
  esac
}

start_podman() {
  local usr=$cache/engine-$engine/usr files tasks
  files=$(ulimit -Hn) tasks=$(ulimit -Hu)
  mount -t tmpfs tmpfs /dev/shm; mkdir "$state"/{bin,etc,etc-work}
  mount -t overlay -o "lowerdir=/etc,upperdir=$state/etc,workdir=$state/etc-work" overlay /etc
  mkdir -p /etc/containers; cp "$(find "$usr/.." -path '*/etc/containers/policy.json')" /etc/containers/
  printf '[storage]\ndriver = "overlay"\ngraphroot = "%s"\nrunroot = "/run/containers"\n' "$state/data" >"$state/storage.conf"
  # crun refuses hybrid cgroups. Podman's usual ulimits need CAP_SYS_RESOURCE, which root in a container lacks.
  cat >"$state/containers.conf" <<END
[containers]
default_ulimits = ["nofile=$files:$files", "nproc=$tasks:$tasks"]
init_path = "$cache/base/usr/bin/tini-static"
log_driver = "k8s-file"
[network]
network_backend = "netavark"
network_config_dir = "$state/networks"
[engine]
runtime = "$cache/base/usr/sbin/runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
conmon_path = ["$usr/bin/conmon"]
helper_binaries_dir = ["$usr/lib/podman", "$usr/libexec/podman", "$usr/bin"]
END
  install /dev/stdin "$state/bin/podman" <<END
#!/bin/sh
export CONTAINERS_CONF=$state/containers.conf CONTAINERS_STORAGE_CONF=$state/storage.conf
exec $usr/bin/podman "\$@"
END
  [ "$engine" = podman ] || { echo "$usr/lib/$(uname -m)-linux-gnu" >/etc/ld.so.conf.d/podman.conf; ldconfig -X -i; }
  export PATH=$state/bin:$PATH PODMAN_IGNORE_CGROUPSV1_WARNING=1
  # Containers know Podman's host by the address of its default route. This one leads nowhere.
  ip link add uplink up type bridge; ip address add 192.0.2.1/24 dev uplink; ip route add default dev uplink
  [ "${PACKAGES:-1}" = 1 ] || mount -t tmpfs tmpfs /var/lib/dpkg
  mkdir /run/podman
  # Podman 4 writes a file into its working folder when a container runs out of memory.
  env -C "$state" setsid podman system service --time 0 unix:///run/podman/podman.sock >"$state/log" 2>&1 &
  export DOCKER_HOST=unix:///run/podman/podman.sock
  [ "${TIMERS:-1}" = 0 ] || health_timers >/dev/null 2>&1 &
}

# Podman leaves health checks to systemd's timers. This stands in for them: once at the start, then each interval.
health_timers() {
  until docker version; do sleep 0.1; done
  podman events --since 1m --filter event=start --format '{{.ID}}' | while read -r id; do
    interval=$(podman inspect --format '{{.Config.Healthcheck.Interval.Seconds}}' "$id") || continue
    while podman healthcheck run "$id" || [ $? = 1 ]; do sleep "$interval"; done &
  done
}
