# shellcheck shell=bash
# Completion for brood. Verbs, options and their values are read from the program's own help.
_brood() {
  local program=$1 word=$2 previous=$3 help choices
  # Bash splits --format=csv into three words.
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word == = ]] && word=
  local call=("${COMP_WORDS[1]}")
  [[ ${call[0]} == @(generate|verify) ]] && call+=("${COMP_WORDS[2]:-}")

  if ((COMP_CWORD <= ${#call[@]})); then
    help=$("$program" --help)
    ((COMP_CWORD == 1)) || help=${help%%Other verbs*}
    choices=$(sed -n 's/^  \([a-z]*\)   *[A-Z].*/\1/p' <<<"$help")
  elif [[ $previous == --kernel ]]; then
    choices=$("$program" kernels)
  else
    help=$("$program" "${call[@]}" --help 2>/dev/null)
    if [[ $word == -* ]]; then
      choices=$(sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p' <<<"$help")
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
      choices=$(sed -n "s/^  $previous \([a-z0-9-]*|[a-z0-9|-]*\).*/\1/p" <<<"$help" | tr '|' ' ')
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}
complete -o default -F _brood brood
