# shellcheck shell=bash
# The set-up that the scripts of this folder share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$root/.tools

product_packages=(
  gcc libc6-dev meson ninja-build pkgconf gettext
  libglib2.0-dev libpcre2-dev
  libxml2-dev libjson-glib-dev libyajl-dev libcsv-dev libcurl4-openssl-dev
  libmongoc-dev
  libsecret-1-dev libgtk-4-dev libadwaita-1-dev libgtksourceview-5-dev
  libsqlite3-dev libpq-dev
  libcairo2-dev libpango1.0-dev librsvg2-dev
  desktop-file-utils shared-mime-info gtk-update-icon-cache
  ca-certificates fonts-cantarell adwaita-icon-theme librsvg2-common
)

say() {
  printf '%s\n' "$*" >&2
}

have() {
  command -v "$1" >/dev/null
}

# Installs what the product needs, and the Debian packages named.
install_packages() {
  local package missing=() as_root=()

  if ! have apt-get; then
    say "This system has no apt-get, so these are assumed: ${product_packages[*]} $*"
    return
  fi
  for package in "${product_packages[@]}" "$@"; do
    [[ $(dpkg-query -W -f ' ${db:Status-Status}' "$package" 2>/dev/null) == *' installed'* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  say "Missing packages: ${missing[*]}"
  if ((EUID != 0)); then
    if ! have sudo; then
      say "There is no sudo. Install them as root with apt-get, then try again."
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -q >&2 || say "Some package lists could not be updated."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -q -y --no-install-recommends "${missing[@]}" >&2
}

# Puts PROGRAM on the PATH from conda-forge's PACKAGE, which it installs under .tools/ once.
use_conda_program() {
  local program=$1 package=$2
  local prefix=$tools/$program

  if [[ ! -x $prefix/bin/$program ]]; then
    have micromamba || return 1
    say "Installing $package from conda-forge in $prefix"
    micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$package" >&2 || return
  fi
  PATH=$prefix/bin:$PATH
}

# The same, but a PROGRAM that is on the PATH already will do if that fails.
use_server() {
  use_conda_program "$@" || have "$1"
}

# Sees to it that `node` is at least that major VERSION.
use_node() {
  node -e "process.exit(parseInt(process.versions.node) >= $1 ? 0 : 1)" 2>/dev/null ||
    use_conda_program node nodejs=24
}

# Sets up FOLDER with the tests and the Meson options that follow, unless that is done already.
configure() {
  local folder=$root/$1 options=(-Dtests=true "${@:2}")

  if [[ -f $folder/build.ninja ]]; then
    grep -qix 'tests = true' "$folder/meson-private/cmd_line.txt" && return
    options+=(--reconfigure)
  fi
  meson setup "${options[@]}" "$folder" "$root" >&2
}

# Builds the programs in build/, and the drivers that they load, but no tests.
build_product() {
  local targets

  configure build || return
  ninja -C "$root/build" --quiet build.ninja >&2 || return
  mapfile -t targets < <(ninja -C "$root/build" -t targets all |
    sed -En 's/^(src\/.*): c_LINKER$/\1/p')
  ninja -C "$root/build" "${targets[@]}" >&2
}
