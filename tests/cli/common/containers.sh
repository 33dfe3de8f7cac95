#!/usr/bin/env bash
# The input layer, on files that the usual packers wrote.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../../support/cli.sh"

COMPRESSORS=(gzip zstd xz bzip2)

make_texts() {
    seq 1 60000 >a.txt
    seq 7 7 700 >b.txt
    cat a.txt b.txt >both
}

# assert_unpacks EXPECTED FILE: by name and through a pipe.
assert_unpacks() {
    unpack "$2" | cmp - "$1"
    unpack < <(cat "$2") | cmp - "$1"
}

# flip_byte FILE OFFSET
flip_byte() {
    local old
    old=$(od -An -tu1 -j "$2" -N1 "$1")
    printf '%b' "\\0$(printf %o $((old ^ 1)))" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

test_plain_files_and_standard_input() {
    make_texts
    : >empty
    unpack a.txt empty - <b.txt | cmp - both
    assert_equal 'standard input 0' "$(unpack --list </dev/null)"
    { read -r && unpack --ranges; } <b.txt >rest
    tail -n +2 b.txt | cmp - rest
    assert_exit 2 unpack - - </dev/null
    assert_exit 1 unpack a.txt missing
    assert_contains stderr 'missing: cannot open: No such file'
    assert_equal '' "$(cat stdout)"
}

test_compression_is_told_by_bytes_and_may_have_several_members() {
    make_texts
    : >empty
    for compressor in "${COMPRESSORS[@]}"; do
        { $compressor -c a.txt && $compressor -c empty && $compressor -c b.txt; } >packed
        assert_unpacks both packed
        $compressor -c empty >packed
        assert_unpacks empty packed
    done
}

test_gzip_may_be_padded_but_not_followed_by_text() {
    make_texts
    { gzip -c b.txt && head -c 100000 /dev/zero; } >padded
    assert_unpacks b.txt padded
    { gzip -c b.txt && cat b.txt; } >followed
    assert_exit 1 unpack followed
    assert_contains stderr 'other bytes follow'
}

test_a_damaged_start_of_a_later_member_is_not_the_end() {
    make_texts
    for compressor in "${COMPRESSORS[@]}"; do
        $compressor -c b.txt >member
        cat member member >flipped
        flip_byte flipped "$(wc -c <member)"
        { cat member && head -c 3 member; } >short
        for file in flipped short; do
            assert_exit 1 unpack $file
            assert_contains stderr 'damaged or cut off'
            assert_exit 1 unpack < <(cat $file)
        done
    done
    { bzip2 -c b.txt && head -c 300000 /dev/zero; } >padded
    assert_unpacks b.txt padded
    bzip2 -c b.txt >>padded
    assert_exit 1 unpack padded
}

test_what_libarchive_cannot_unpack_is_not_called_damage() {
    make_texts
    zstd --long=31 < <(cat a.txt) >long.zst
    # Method 9 is Deflate64.
    zip -q - b.txt >method.zip
    flip_byte method.zip 8
    for file in long.zst method.zip; do
        assert_exit 1 unpack --salvage $file
        assert_contains stderr 'unpack it first'
    done
}

test_archives_of_every_kind() {
    make_texts
    for format in gnu pax ustar v7; do
        tar --format=$format -cf archive a.txt b.txt
        assert_unpacks both archive
        unpack --ranges archive | cmp - both
    done
    for compressor in "${COMPRESSORS[@]}"; do
        $compressor -c archive >packed
        assert_unpacks both packed
    done
    zip -q deflated.zip a.txt b.txt
    zip -q0 stored.zip a.txt b.txt
    zip -q - a.txt b.txt | cat >streamed.zip
    for file in *.zip; do assert_unpacks both "$file"; done
}

# Written to a pipe, a zip has each checksum after its member, wherever in a word that ends.
test_zip_members_of_every_size_have_their_checksums_checked() {
    local size
    seq 100000 >text
    for size in {0..20} {300..340} {510..530} 588895; do head -c "$size" text >"$size.txt"; done
    cat ./*.txt >all
    zip -q plain.zip ./*.txt
    zip -q -fz wide.zip ./*.txt
    zip -q - ./*.txt | cat >streamed.zip
    for file in *.zip; do assert_unpacks all "$file"; done
    zip -q first.zip 340.txt
    flip_byte first.zip 14
    zip -q - 340.txt | cat >last.zip
    flip_byte last.zip $(($(grep -abo $'PK\a\b' last.zip | cut -d : -f 1) + 4))
    for file in first.zip last.zip; do
        assert_exit 1 unpack $file
        assert_contains stderr "$file/340.txt: damaged or cut off (the zip checksum is wrong)"
    done
}

test_concatenated_tars_lose_nothing() {
    make_texts
    { tar -cz a.txt && tar -cz b.txt; } >joined
    assert_unpacks both joined
}

test_concatenated_zips_are_refused() {
    local first zip
    make_texts
    zip -q -fz- a-narrow.zip a.txt
    zip -q -fz a-wide.zip a.txt
    zip -q -fz- narrow.zip b.txt
    zip -q -fz wide.zip b.txt
    echo 'git archive puts a commit here' | zip -qz comment.zip b.txt
    seq 9000 | zip -qz -fz long-comment.zip b.txt
    cat narrow.zip <(head -c 9000 /dev/zero) >padded.zip
    cat narrow.zip <(echo) >line-end.zip
    for zip in {narrow,wide,comment,long-comment,padded,line-end}.zip; do
        assert_unpacks b.txt "$zip"
        for first in a-{narrow,wide}.zip; do
            cat "$first" "$zip" >joined
            assert_exit 1 unpack joined
            assert_contains stderr 'several zips joined'
            assert_exit 1 unpack < <(cat joined)
            assert_contains stderr 'several zips joined'
        done
    done
}

test_sparse_member() {
    truncate -s 1M holes
    echo middle >>holes
    truncate -s 2M holes
    tar -Scf archive holes
    assert_unpacks holes archive
}

test_members_are_named_by_their_way_in() {
    mkdir -p run/w1
    echo one | gzip >run/w1/größe.gz
    echo three >run/w1/b
    ln run/w1/b run/w1/hard
    ln -s b run/w1/soft
    tar --sort=name --format=pax -C run -czf inner.tgz .
    zip -q outer.zip inner.tgz run/w1/größe.gz
    assert_equal 'outer.zip/inner.tgz/w1/b 6
outer.zip/inner.tgz/w1/größe.gz 4
outer.zip/run/w1/größe.gz 4' "$(LC_ALL=C unpack --list outer.zip)"
}

test_nesting_is_limited() {
    echo core >./0
    for level in 1 2 3 4 5; do tar -czf $level $((level - 1)); done
    assert_equal '4/3/2/1/0 5' "$(unpack --list 4)"
    assert_exit 1 unpack 5
    assert_contains stderr '5/4/3/2/1: archives are nested more than 4 deep'
    gzip <./0 | xz | gzip | zstd >four
    assert_unpacks 0 four
    assert_exit 1 unpack < <(gzip <four)
    assert_contains stderr 'compressed more than 4 deep'
}

test_directories_are_walked_in_order_without_loops_or_hangs() {
    mkdir -p run/b run/a
    echo 1 | tee run/b/x run/a/y run/B outside >/dev/null
    ln -s .. run/a/up
    ln -s ../outside run/link
    ln -s nowhere run/dangling
    mkfifo run/fifo
    assert_exit 0 unpack --list run/
    assert_equal $'run/B 2\nrun/a/y 2\nrun/b/x 2\nrun/link 2' "$(cat stdout)"
    assert_contains stderr 'run/fifo: passed over'
    assert_contains stderr 'run/dangling: passed over'
}

test_skip_matches_whole_parts_inside_the_container() {
    mkdir -p errors/w1 errors/w2
    touch errors/w1/{all,errors}.jtl 'errors/w2/all[1].jtl'
    tar --sort=name -C errors -cf errors.tar w1 w2
    for top in errors errors.tar; do
        kept() { unpack --list "$@" $top | sed "s|^$top/||; s| 0\$||" | xargs; }
        assert_equal 'w1/all.jtl w2/all[1].jtl' "$(kept --skip 'errors*')"
        assert_equal 'w2/all[1].jtl' "$(kept --skip w1/)"
        assert_equal 'w1/errors.jtl' "$(kept --skip 'w?/a*')"
        assert_equal 'w1/errors.jtl' "$(kept --skip all.jtl --skip "$top/w2/all[1].jtl")"
    done
}

test_cut_off_files_fail_and_can_be_salvaged() {
    seq 1 400000 >a.txt
    tar -cf a.tar a.txt
    zip -q a.zip a.txt
    gzip -k a.tar
    for compressor in "${COMPRESSORS[@]}"; do $compressor -1 -c a.txt >"a.$compressor"; done
    for file in a.tar a.tar.gz a.zip "${COMPRESSORS[@]/#/a.}"; do
        for size in 10 $(($(wc -c <"$file") * 2 / 3)); do
            [[ $file == a.tar && $size == 10 ]] && continue # too short to be told from text
            head -c "$size" "$file" >short
            assert_exit 1 unpack short
            assert_contains stderr '--salvage'
            assert_exit 1 unpack < <(cat short)
            assert_exit 0 unpack --salvage short
            assert_equal 1 "$(grep -c 'damaged or cut off' stderr)"
            assert_contains stderr 'unpack: salvaged'
        done
        (($(wc -c <stdout) > 1000000)) || fail "little of $file was kept"
        cmp -n "$(wc -c <stdout)" stdout a.txt
    done
}

test_tar_cut_between_members() {
    echo text | tee a b >/dev/null
    tar -c a b >whole
    head -c 1024 whole >short
    assert_exit 1 unpack short
    assert_contains stderr 'the tar archive ends early'
}

test_checksums_are_checked() {
    make_texts
    tar -czf sum.tgz b.txt
    flip_byte sum.tgz $(($(wc -c <sum.tgz) - 6))
    assert_exit 1 unpack sum.tgz
    assert_contains stderr 'the gzip checksum is wrong'
    zip -q0 a.zip a.txt
    for compressor in "${COMPRESSORS[@]}"; do $compressor -c a.txt >"a.$compressor"; done
    for file in a.zip "${COMPRESSORS[@]/#/a.}"; do
        flip_byte "$file" 2000
        assert_exit 1 unpack "$file"
        assert_contains stderr 'damaged or cut off'
    done
}

test_salvage_goes_on_after_a_damaged_member() {
    make_texts
    gzip -c a.txt >a.gz
    truncate -s 5000 a.gz
    tar -cf archive a.gz b.txt
    assert_exit 1 unpack archive
    assert_contains stderr 'archive/a.gz: damaged'
    unpack --salvage archive | tail -c "$(wc -c <b.txt)" | cmp - b.txt
}

test_encrypted_member_is_refused() {
    make_texts
    zip -q -P secret locked.zip b.txt
    assert_exit 1 unpack locked.zip
    assert_contains stderr 'locked.zip/b.txt: it is encrypted'
}

test_encodings() {
    seq -f 'größe %g €' 1 30000 >text
    { printf '\xef\xbb\xbf' && cat text; } >marked
    assert_unpacks text marked
    unpack --ranges marked | cmp - text
    for encoding in UTF-16 UTF-16LE UTF-16BE UTF-32 windows-1252; do
        iconv -f UTF-8 -t $encoding text | gzip >"$encoding"
        unpack --encoding $encoding $encoding | cmp - text
    done
    assert_exit 1 unpack UTF-16
    assert_contains stderr '--encoding UTF-16 reads it'
    assert_exit 1 unpack < <(iconv -t UTF-16BE <<<'timeStamp,elapsed')
    assert_contains stderr '--encoding UTF-16BE reads it'
    assert_exit 1 unpack --encoding ASCII text
    assert_contains stderr 'text: byte 3 is not ASCII text'
    assert_exit 1 unpack --encoding UTF-16LE < <(printf 'a\0b')
    assert_contains stderr 'ends inside a character'
    assert_exit 2 unpack --encoding no-such text
}

run_tests "$@"
