#compdef hone
# Completion for hone. The options come from its help, so they are those of the hone that will run.

local hone=$words[1]
local -a subcommands subcommand options_found
subcommands=(${(f)"$($hone --help 2>/dev/null | sed -nE 's/^ +hone ([a-z]+) .*/\1/p')"})
((CURRENT > 2 && ${subcommands[(Ie)$words[2]]})) && subcommand=($words[2])

local -i dashes=${words[(ie)--]}
if [[ $subcommand == run ]] && ((dashes < CURRENT)); then
  shift $dashes words
  ((CURRENT -= dashes))
  _normal
elif compset -P '--*='; then
  _files
elif [[ $PREFIX == -* ]]; then
  options_found=(${(f)"$($hone $subcommand --help 2>/dev/null | grep -E '^ +-' | grep -oE -- '[ ,]--?[A-Za-z][a-z0-9-]*=?' | cut -c2-)"})
  compadd -- ${options_found:#*=}
  compadd -S '' -- ${(M)options_found:#*=}
else
  ((CURRENT == 2)) && compadd -a subcommands
  _files
fi
