# shellcheck shell=bash
# bash completion for the four programs, from the table that `PROGRAM --completions` prints.
# Where this offers nothing, bash completes file names.

_tspipe() {
    local word=$2 previous=$3 name letter kind choices names=
    # bash breaks --name=value into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    COMPREPLY=()
    while IFS=: read -r name letter kind choices _; do
        names+=" --$name"
        [[ $kind != flag && ($previous == "--$name" || $previous == "-${letter:-none}") ]] || continue
        case $kind in
        directory) compopt +o default -o dirnames 2>/dev/null ;;
        choice | text) compopt +o default 2>/dev/null ;;
        esac
        mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
        return 0
    done < <("${1/#\~/$HOME}" --completions 2>/dev/null)
    if [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$names" -- "$word")
    fi
}

complete -o default -F _tspipe ts-replay ts-reduce ts-merge ts-report
