#!/usr/bin/env bash
# Each way of installing gives programs that work outside the checkout. `make test-install` runs this.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# These builds are about the files, so they need not wait for the optimiser.
export CFLAGS=-O0
unset BUILD

unpack_the_tarball() {
    make -s -C "$ROOT" dist BUILD="$PWD/dist"
    tar -xzf dist/tspipe-*.tar.gz
    mv tspipe-* source
}

# assert_works PREFIX: runs the README's pipeline and results.mk, with only that on the PATH.
assert_works() {
    mkdir 'my run'
    cp "$TESTDATA/shop.trace.csv" .
    generate-jtl -n 1000 | xz >'my run/worker 1.jtl.xz'
    local PATH=$1/bin:/usr/bin:/bin
    ts-replay shop.trace.csv --speed 10 | ts-reduce | ts-merge | ts-report >report.txt
    assert_contains report.txt "samples: $(($(wc -l <shop.trace.csv) - 1))"
    ts-report --makefile >'my run/Makefile'
    make -j -C 'my run' check CHECKS=requests=1000
    assert_contains 'my run/report.html' '<svg'
    man -M "$1/share/man" -w ts-replay ts-reduce ts-merge ts-report tspipe-summary
    [[ -s $1/share/bash-completion/completions/ts-reduce ]]
}

test_the_tarball_installs_into_a_stage_that_can_be_moved() {
    unpack_the_tarball
    make -s -C source install DESTDIR="$PWD/stage" PREFIX=/opt/tspipe
    mv stage/opt/tspipe 'moved here'
    rm -r source
    assert_works "$PWD/moved here"
}

test_a_clone_installs_and_uninstalls() {
    # From the tarball, so that work which is not yet committed is tested too.
    unpack_the_tarball
    git init -q source
    git -C source add -A
    git -C source -c user.name=test -c user.email=test@localhost commit -qm Test
    git clone -q "file://$PWD/source" 'my clone'
    make -s -C 'my clone' deps demo install PREFIX="$PWD/local" >demo.txt
    assert_contains demo.txt '| ALL '
    assert_equal '' "$(git -C 'my clone' status --porcelain)"
    mv 'my clone' elsewhere
    assert_works "$PWD/local"
    touch local/bin/other
    make -s -C elsewhere uninstall PREFIX="$PWD/local"
    assert_equal local/bin/other "$(find local -type f)"
}

test_the_package_names_its_libraries_and_works() {
    local library
    unpack_the_tarball
    make -s -C source deb
    mv source/build/tspipe_*.deb tspipe.deb
    rm -r source
    dpkg-deb --field tspipe.deb Depends >depends
    for library in libarchive libc6 libcurl libexpat libjansson libmsgpack libutf8proc zlib1g; do
        assert_contains depends "$library"
    done
    apt-get --simulate install ./tspipe.deb
    dpkg-deb --extract tspipe.deb root
    assert_works "$PWD/root/usr"
}

run_tests "$@"
