# shellcheck shell=bash
# The lint steps of build-aux/test. Each runs from the top folder and says what is wrong.

layers=(value expr model engine drivers nodes debug scene export cli app)

list_c_files() {
  find src tests -name '*.[ch]' -print0 | sort -z
}

lint_format() {
  list_c_files | xargs -0 clang-format --dry-run --Werror
}

# FOLDER is a finished build, for its flags and its generated headers.
lint_tidy() {
  local folder=$1
  list_c_files | grep -z '\.c$' |
    xargs -0 -n 1 -P 2 clang-tidy -p "$folder" --quiet --extra-arg=-Wno-error \
      --extra-arg=-fno-caret-diagnostics
}

lint_shell() {
  grep -rlIZE --exclude-dir=node_modules '^(#!.*[/ ](ba)?sh$|# shellcheck shell=)' \
    .ci build-aux data tests | xargs -0 shellcheck --external-sources
}

# Installs what the lock file in FOLDER names, unless that is done already.
install_npm_packages() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund
}

lint_javascript() {
  install_npm_packages build-aux &&
    build-aux/node_modules/.bin/eslint --config build-aux/eslint.config.mjs --max-warnings 0 .
}

lint_javascript_types() {
  install_npm_packages build-aux && build-aux/node_modules/.bin/tsc --project build-aux
}

lint_layers() {
  local folder layer later status=0

  for folder in src/*/; do
    layer=$(basename "$folder")
    later=" ${layers[*]} "
    if [[ $later != *" $layer "* ]]; then
      echo "$folder is not among the layers in build-aux/lint.sh."
      status=1
      continue
    fi
    later=${later#*" $layer "}
    if grep -rnE "^\s*#\s*include\s*[\"<](${later// /|}\.\.)/" "$folder"; then
      echo "$folder may include only itself and the layers before it: ${layers[*]}."
      status=1
    fi
    if [[ $layer != app ]] &&
      grep -rnE '^\s*#\s*include\s*["<]((gtk|gdk|gsk|gtksourceview)/|adwaita\.h)' "$folder"; then
      echo "Only src/app/ may include GTK."
      status=1
    fi
  done
  return "$status"
}

lint_desktop_file() {
  desktop-file-validate "$1"/data/desktop/*.desktop
}

lint_metainfo() {
  local image status=0

  while read -r image; do
    [[ -f $image ]] || { echo "The metainfo shows $image, which does not exist." && status=1; }
  done < <(grep -oE 'docs/images/[^<]+' "$1"/data/desktop/*.metainfo.xml)
  appstreamcli validate --no-net "$1"/data/desktop/*.metainfo.xml && return "$status"
}

lint_manuals() {
  local complaints

  # A warning does not change groff's exit status.
  complaints=$(groff -Kutf8 -man -Tutf8 -ww -z "$1/data/shell/catchflow.1" data/desktop/*.1 2>&1) &&
    [[ -z $complaints ]] && return
  echo "$complaints"
  return 1
}

lint_potfiles() {
  local file status=0 shown='label|(sub)?title|heading|body|description|(tooltip-|placeholder-)?text'

  if grep -rnE "name=\"($shown)\">_?[A-Z]_?[a-z]" ui; then
    echo 'People read this text. Mark it with translatable="yes".'
    status=1
  fi

  while read -r file; do
    if ! grep -qxF "$file" po/POTFILES; then
      echo "$file has text to translate. Add it to po/POTFILES."
      status=1
    fi
  done < <(grep -rlE --include='*.[ch]' --include='*.ui' \
    '\b(N?C?_|Q_|(g_d)?ngettext) ?\(("|$|GETTEXT_PACKAGE|NULL)|translatable="(yes|true|1)"' src ui)

  while read -r file; do
    if [[ ! -f $file ]]; then
      echo "$file does not exist. Take it out of po/POTFILES."
      status=1
    fi
  done < <(grep -vE '^(#|$)' po/POTFILES)
  return "$status"
}
