#compdef ts-replay ts-reduce ts-merge ts-report
# zsh completion for the four programs, from the table that `PROGRAM --completions` prints.

local name letter kind choices help value
local -a specifications

_call_program options "$words[1]" --completions | while IFS=: read -r name letter kind choices help; do
    case $kind in
    flag) value= ;;
    file) value=':file:_files' ;;
    directory) value=':directory:_files -/' ;;
    choice) value=":$name:($choices)" ;;
    *) value=":$name: " ;;
    esac
    help=${help//\\/\\\\}
    help=${${help//\[/\\[}//\]/\\]}
    specifications+=("*--$name${value:+=}[$help]$value")
    [[ -z $letter ]] || specifications+=("*-$letter${value:++}[$help]$value")
done

_arguments -s -S $specifications '*:file:_files'
