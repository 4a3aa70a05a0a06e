#compdef catchflow
# Completion for zsh. Commands and options come from --help, so they are always the program's own.

local program=${~words[1]}
local -a found

if (( CURRENT == 2 )); then
  found=(${(f)"$($program --help 2>/dev/null | sed -En 's/^  ([a-z-]+) +/\1:/p')"})
  _describe command found
elif [[ $PREFIX == -* && $PREFIX != *=* ]]; then
  found=(${(f)"$($program $words[2] --help 2>/dev/null |
    sed -En 's/^  (-., )?(--[a-z-]+)[^ ]* +/\2:/p')"})
  _describe option found
elif [[ $words[2] == export ]] && { [[ $words[CURRENT-1] == --to ]] || compset -P '--to=' }; then
  found=(${(f)"$($program export --help 2>/dev/null | sed -En '3,$s/^  ([a-z]+) +/\1:/p')"})
  _describe target found
else
  compset -P '--*='
  _files
fi
