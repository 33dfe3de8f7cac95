#!/usr/bin/env bash
# The file loader on a block device: a loop device over an image that each test makes. Mounts are
# in a namespace that ends with this script.
# shellcheck source=tests/support/replay.sh
source "$(dirname "$0")/../../support/replay.sh"

PATH=$PATH:/usr/sbin

if [[ ! ${HAS_OWN_MOUNTS:-} ]]; then
    if [[ -w /dev/loop-control ]] && unshare --mount true; then
        HAS_OWN_MOUNTS=1 exec unshare --mount "$0" "$@"
    fi
    echo 'ok 1 # SKIP loop devices and mounts need root'
    exit
fi

attach_image() {
    truncate -s 8M image
    mkfs.ext4 -qF image
    mkdir mounted
    DEVICE=$(losetup --find --show image)
    trap 'umount -q mounted || true; losetup -d "$DEVICE" ${TWIN:-}' EXIT
    printf 'time_ms,op,offset,length\n0,write,4194304,4096\n0,read,0,4096\n0,trim,5242880,4096\n' \
        >trace.csv
}

# assert_unwritten WORDS OPTION...
assert_unwritten() {
    cp image before
    assert_exit 1 ts-replay trace.csv --allow-writes "${@:2}"
    assert_contains stderr "$1"
    sync "$DEVICE"
    cmp before image
}

test_a_free_device_is_written_by_all_loaders() {
    attach_image
    cp image before
    assert_exit 0 ts-replay trace.csv --target "$DEVICE" --allow-writes --direct -n 3
    assert_equal 3 "$(counted stderr 'done')"
    assert_equal 1024 "$(cmp -l before image | awk '{ print int(($1 - 1) / 4096) }' | uniq)"
}

test_a_mounted_device_is_read_and_never_written() {
    attach_image
    mount -o ro "$DEVICE" mounted
    ln -s "$DEVICE" link
    assert_unwritten 'is mounted or otherwise in use' --target "$DEVICE"
    assert_unwritten 'is mounted or otherwise in use' --target link --channel local
    assert_unwritten 'is mounted or otherwise in use' --target "$DEVICE" --remote env
    assert_exit 0 ts-replay trace.csv --target "$DEVICE"
    assert_equal '1 2' "$(counted stderr 'done') $(counted stderr filtered)"
}

test_the_image_behind_a_device_is_never_written() {
    attach_image
    mount -o ro "$DEVICE" mounted
    ln image other-name
    assert_unwritten 'shares its data with a loop device' --target other-name
    TWIN=$(losetup --find --show image)
    assert_unwritten 'shares its data with a loop device' --target "$TWIN"
}

test_a_device_is_held_for_the_whole_run() {
    attach_image
    start_replay --target "$DEVICE" --allow-writes --rate 100 --duration 5m -n 2
    if mount -o ro "$DEVICE" mounted; then touch was-mounted; fi
    assert_unwritten 'otherwise in use' --target "$DEVICE"
    kill -INT -- "-$MAIN"
    assert_ends 130
    [[ ! -e was-mounted ]]
    mount -o ro "$DEVICE" mounted
}

run_tests "$@"
