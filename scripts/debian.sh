# Sourced by the other scripts: programs and test images from Debian's packages, cached between runs.
cache=${ENGINE_CACHE:-/var/cache/test-engine}

is_debian_root() { [ "$(id -u)" = 0 ] && grep -qx 'ID=debian' /etc/os-release 2>/dev/null; }

# apt fails where another apt is at work, and these scripts prepare side by side.
apt_get() { mkdir -p "$cache"; flock "$cache/apt.lock" apt-get "$@"; }

debian_mirror() {
  listed() { apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p; }
  [ -n "$(listed)" ] || apt_get update -qq >&2
  listed
}

# install_packages PROGRAM[:PACKAGE]...: installs those whose program is not on PATH.
install_packages() {
  local missing=() wanted
  for wanted; do command -v "${wanted%%:*}" >/dev/null || missing+=("${wanted##*:}"); done
  [ ${#missing[@]} = 0 ] && return
  apt_get update -qq
  DEBIAN_FRONTEND=noninteractive apt_get install -qqy --no-install-recommends "${missing[@]}" >/dev/null
}

# once PATH COMMAND...: runs the command that makes PATH, unless another script has done so or is at it.
once() {
  local path=$1; shift
  [ -e "$path" ] || { mkdir -p "${path%/*}"; (flock 9; [ -e "$path" ] || "$@") 9>"$path.lock"; }
}

# side_by_side COMMAND ARG...: runs the command for each argument, all at once.
side_by_side() {
  local command=$1 argument pids=() pid; shift
  for argument; do "$command" "$argument" & pids+=($!); done
  for pid in "${pids[@]}"; do wait "$pid"; done
}

# unpack DIR SUITE PACKAGE...: unpacks packages into DIR without installing them.
unpack() { once "$1" download_packages "$@"; }

download_packages() {
  local dir=$1 suite=$2 apt=$cache/apt-$2 work; shift 2
  local options=(-qq -o Dir::Etc::sourcelist="$apt/list" -o Dir::Etc::sourceparts="$apt/none" -o Acquire::Languages=none
    -o Dir::State::lists="$apt/lists" -o Dir::Cache="$apt/cache" -o APT::Sandbox::User=root)
  # One package list serves all downloads for an hour.
  (flock 9; [ -n "$(find "$apt/updated" -mmin -60 2>/dev/null)" ] || {
    mkdir -p "$apt"/{lists/partial,cache,none}
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) $suite main" >"$apt/list"
    apt-get "${options[@]}" update && touch "$apt/updated"
  }) 9>"$apt.lock"
  work=$(mktemp -d "$cache/download.XXXXXX")
  (cd "$work" && apt-get "${options[@]}" download "$@")
  for deb in "$work"/*.deb; do dpkg -x "$deb" "$work/root"; done
  mv "$work/root" "$dir"; rm -rf "$work"
}

# from_conda DIR PACKAGE...: installs packages of conda-forge into DIR.
from_conda() { once "$1.installed" create_environment "$@"; }

create_environment() {
  local dir=$1; shift
  rm -rf "$dir"
  flock "$cache/conda.lock" micromamba create -qy -p "$dir" -c conda-forge "$@" && touch "$dir.installed"
}

# pack_image NAME: the image's files, as $cache/NAME.tar.
pack_image() { once "$cache/$1.tar" write_image "$1"; }

# image_files NAME: prints that archive. With LEAN=1, realbox lacks the half that no test uses.
image_files() {
  local unused=(./usr/share/{locale,i18n,doc,man} ./var/lib/{dpkg,postgresql/15} './usr/lib/*/lib'{LLVM,z3}'*' './usr/lib/*/bitcode')
  if [ "$1${LEAN:-}" = realbox1 ]; then tar --delete --wildcards "${unused[@]}"; else cat; fi <"$cache/$1.tar"
}

write_image() {
  local root; root=$(mktemp -d); chmod 755 "$root"
  "fill_$1" "$root"
  tar -C "$root" --numeric-owner -cf "$cache/$1.part" . && mv "$cache/$1.part" "$cache/$1.tar"; rm -rf "$root"
}

fill_testbox() {
  unpack "$cache/base" bookworm runc tini busybox-static
  mkdir -p "$1"/{bin,etc,tmp,www}; chmod 1777 "$1/tmp"
  cp "$cache/base/bin/busybox" "$1/bin/"
  for applet in $("$1/bin/busybox" --list); do [ -e "$1/bin/$applet" ] || ln -s busybox "$1/bin/$applet"; done
  echo ok >"$1/www/health"
}

fill_mariabox() {
  install_packages mmdebstrap
  mmdebstrap --quiet --variant=extract --include=mariadb-server-core,mariadb-client-core \
    bookworm "$1" "deb $(debian_mirror) bookworm main"
  fill_testbox "$1"
}

fill_pythonbox() {
  unpack "$cache/python" trixie python-is-python3 python3-{minimal,django,asgiref,sqlparse,psycopg,typing-extensions} \
    python3.13-minimal libpython3.13-{minimal,stdlib} tzdata libc6 libc-bin libexpat1 libffi8 libssl3t64 libzstd1 zlib1g \
    libpq5 libgssapi-krb5-2 libkrb5-3 libk5crypto3 libkrb5support0 libcom-err2 libkeyutils1 libldap2 libsasl2-2
  cp -a "$cache/python/." "$1"
  ln -s usr/{lib,lib64,sbin} "$1"
  fill_testbox "$1"
  # psycopg finds libpq through ldconfig, which Python starts on /dev/null.
  mkdir "$1/dev"; touch "$1/dev/null"; chroot "$1" ldconfig
  # Compiled now, or every start of a container would do it.
  printf 'import django.%s\n' core.management.commands.{migrate,runserver} db.backends.postgresql.base shortcuts views.debug |
    chroot "$1" python
}

# For the benchmark only.
fill_redmine() {
  install_packages mmdebstrap
  local answer='redmine redmine/instances/default/dbconfig-install boolean false'
  mmdebstrap --quiet --variant=essential --include=redmine,redmine-pgsql,puma,curl \
    --essential-hook="echo $answer | chroot \"\$1\" debconf-set-selections" \
    bookworm "$1" "deb $(debian_mirror) bookworm main"
}

fill_realbox() {
  install_packages mmdebstrap
  mmdebstrap --quiet --variant=essential --include=postgresql,redis-server,nginx-light,nodejs,node-pg,curl \
    bookworm "$1" "deb $(debian_mirror) bookworm main"
}
