# shellcheck shell=bash
# Completion for bash. Commands and options come from --help, so they are always the program's own.

_catchflow() {
  local program=${1/#\~\//$HOME/} word=$2 words

  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    words="--help --version $("$program" --help 2>/dev/null | sed -En 's/^  ([a-z-]+) .*/\1/p')"
  elif [[ $word == -* ]]; then
    words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p')
  elif [[ "${COMP_WORDS[*]:1:COMP_CWORD-1}" =~ ^export.*\ --to(\ =)?$ ]]; then
    words=$("$program" export --help 2>/dev/null | sed -En '3,$s/^  ([a-z]+) .*/\1/p')
    word=${word#=}
  else
    return 0
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _catchflow catchflow
