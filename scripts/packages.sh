# shellcheck shell=bash
# The Debian packages that each job of ./dev needs, and their installation.

# Prints "debian-12" or the like.
system_name() (
  # shellcheck source=/dev/null
  if [[ -r /etc/os-release ]]; then source /etc/os-release; fi
  echo "${ID:-unknown}-${VERSION_ID:-}"
)

packages_for() {
  case $1 in
    build)
      echo g++ cmake ninja-build ccache mold libprotobuf-dev protobuf-compiler libspdlog-dev libfmt-dev \
        libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libpugixml-dev zlib1g-dev libzstd-dev libncurses-dev \
        libcjose-dev libssl-dev prometheus-cpp-dev liblua5.4-dev libsqlite3-dev libpq-dev libstb-dev liburing-dev
      # Debian 12's default Boost is 1.74, and Lair needs 1.81.
      if [[ $(system_name) == debian-12 ]]; then echo libboost-url1.81-dev; else echo libboost-url-dev; fi
      ;;
    web)
      # A Node from elsewhere will do. NodeSource's has npm in it, and conflicts with Debian's npm.
      if ! command -v node >/dev/null; then echo nodejs; fi
      if ! command -v npm >/dev/null; then echo npm; fi
      ;;
    browser) echo chromium fonts-dejavu-core tiled ;;
    test) echo libgtest-dev libgmock-dev python3 python3-jsonschema python3-jwt python3-protobuf tmux ;;
    engines) echo openssl ;;
    database)
      # What PostgreSQL's programs need beyond libpq, when they are only unpacked.
      echo libxml2 libreadline-dev libicu-dev tzdata
      ;;
    hosting)
      echo python3-websocket python3-yaml
      # Debian's conflicts with Docker's own plugin.
      if ! docker compose version >/dev/null 2>&1; then echo docker-compose; fi
      ;;
    container) if ! docker info >/dev/null 2>&1; then echo podman runc mmdebstrap uidmap; fi ;;
    package) echo dpkg-dev file ;;
    git) echo git ;;
    clang) echo clang-19 libclang-rt-19-dev llvm-19 ;;
    format) echo python3 clang-format-19 ;;
    lint) echo clang-tidy-19 shellcheck flake8 mypy lua-check libbenchmark-dev ;;
    bench) echo python3 python3-protobuf libbenchmark-dev ;;
  esac
}

# Prints those of the jobs' packages that dpkg does not have: all of them, on a system without dpkg.
missing_packages() {
  local job package
  for job in "$@"; do
    for package in $(packages_for "$job"); do
      if [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
        echo "$package"
      fi
    done
  done | sort -u
}

apt_as_root() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
  if ((EUID != 0)); then apt=(sudo "${apt[@]}"); fi
  "${apt[@]}" "$@" >&2
}

# One broken source in the user's list fails the update, yet what follows may well work.
update_package_lists() { apt_as_root update || true; }

# install_packages JOB...
install_packages() {
  local missing=() package
  for package in $(missing_packages "$@"); do missing+=("$package"); done
  if ((${#missing[@]} == 0)); then return; fi

  if [[ $(system_name) != debian-1[23] ]]; then
    echo "dev: packages are installed for you only on Debian 12 and 13. If the next step fails," >&2
    echo "install this system's equivalents of: ${missing[*]}" >&2
    return
  fi

  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "dev: sudo is missing. As root, run: apt-get update && apt-get install ${missing[*]}" >&2
    return 1
  fi
  echo "dev: installing ${missing[*]}" >&2
  update_package_lists
  apt_as_root install --yes --no-install-recommends "${missing[@]}"
}

# Puts Prometheus, promtool and Caddy at the end of the PATH. Installing their packages would start them as
# services, so those are only unpacked, into a cache.
unpack_servers() {
  local cache wanted=(prometheus caddy) scratch archive
  cache=${XDG_CACHE_HOME:-$HOME/.cache}/lair/servers-$(system_name)
  export PATH=$PATH:$cache/usr/bin
  if hash prometheus promtool caddy 2>/dev/null; then return; fi
  if [[ $(system_name) != debian-1[23] ]]; then
    echo "dev: some tests skip unless prometheus, promtool and caddy are on the PATH" >&2
    return
  fi

  echo "dev: unpacking ${wanted[*]} into $cache" >&2
  if ((EUID == 0)) || command -v sudo >/dev/null; then update_package_lists; fi
  # Debian 12 has it inside prometheus.
  if [[ $(apt-cache pkgnames promtool) == promtool ]]; then wanted+=(promtool); fi
  mkdir -p "$cache/usr/bin"
  scratch=$(mktemp -d "$cache/unpacking-XXXXXX")
  (cd "$scratch" && apt-get -q -o APT::Sandbox::User=root download "${wanted[@]}" >&2)
  for archive in "$scratch"/*.deb; do dpkg-deb --extract "$archive" "$scratch"; done
  mv "$scratch"/usr/bin/* "$cache/usr/bin"
  rm -r "$scratch"
}

# Likewise for PostgreSQL, unless it is installed. client_test/e2e/postgres.py finds it by the variable.
unpack_postgres() {
  local cache version scratch archive
  cache=${XDG_CACHE_HOME:-$HOME/.cache}/lair/postgres-$(system_name)
  if compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then return; fi
  case $(system_name) in
    debian-12) version=15 ;;
    debian-13) version=17 ;;
    *) return 0 ;;
  esac
  export LAIR_TEST_POSTGRES_ROOT=$cache
  if [[ -d $cache/usr ]]; then return; fi

  echo "dev: unpacking PostgreSQL $version into $cache" >&2
  if ((EUID == 0)) || command -v sudo >/dev/null; then update_package_lists; fi
  mkdir -p "$cache"
  scratch=$(mktemp -d "$cache/unpacking-XXXXXX")
  (cd "$scratch" && apt-get -q -o APT::Sandbox::User=root download "postgresql-$version" "postgresql-client-$version" >&2)
  for archive in "$scratch"/*.deb; do dpkg-deb --extract "$archive" "$scratch"; done
  rm -rf "$scratch"/usr/lib/postgresql/*/lib/bitcode "$scratch"/usr/share/{doc,locale} "$scratch"/usr/share/postgresql/*/man
  mv "$scratch/usr" "$cache"
  rm -r "$scratch"
}
