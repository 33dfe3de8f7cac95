#!/usr/bin/env bash
# Completion in bash and zsh.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../../support/cli.sh"

# offered WORD...: what bash is offered for the last word.
offered() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    # shellcheck source=common/completion/tspipe.bash
    source "$ROOT/common/completion/tspipe.bash"
    set +e
    trap - ERR
    _tspipe "$1" "${*: -1}" "${*: -2:1}"
    echo "${COMPREPLY[*]}"
}

test_bash_completes_options_and_their_words() {
    assert_equal --same-worker "$(offered ts-merge --same)"
    assert_equal json "$(offered ts-report --format js)"
    assert_equal json "$(offered ts-report --format '=' js)"
    assert_equal 'shm socket' "$(offered ts-replay --channel s)"
    assert_equal '' "$(offered ts-reduce -o wor)"
}

# typed_in_zsh TEXT: the command line after that text and a tab, in a real terminal.
typed_in_zsh() {
    rm -f line
    cp "$ROOT/common/completion/tspipe.zsh" _tspipe
    cat >.zshrc <<'END'
fpath=($PWD $fpath)
autoload compinit && compinit -u -D
zle-line-init() {
    LBUFFER=$TYPED
    zle complete-word
    print -r -- $BUFFER >line
    print DONE
}
zle -N zle-line-init
END
    TYPED=$1 ZDOTDIR=$PWD TERM=xterm timeout 60 zsh -fc \
        'zmodload zsh/zpty; zpty shell zsh -di; zpty -r shell seen "*DONE*"; zpty -d shell'
    cat line
}

test_zsh_completes_options_their_words_and_files() {
    touch worker.jtl
    assert_equal 'ts-merge --same-worker ' "$(typed_in_zsh 'ts-merge --same')"
    assert_equal 'ts-report --format json ' "$(typed_in_zsh 'ts-report --format js')"
    assert_equal 'ts-replay --channel=shm ' "$(typed_in_zsh 'ts-replay --channel=sh')"
    assert_equal 'ts-reduce -j2 worker.jtl ' "$(typed_in_zsh 'ts-reduce -j2 wor')"
}

run_tests "$@"
