#!/usr/bin/env bash
# ts-merge, beside one core and beside only checksumming its inputs.
# shellcheck source=tests/support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

# workers FOLDER COUNT OPTION...: twenty different summaries, under COUNT names.
workers() {
    local i paths=()
    mkdir "$1"
    for i in {1..20}; do paths+=("$(summary_of "$1-$i.tsh" 1m "${@:3}" --seed "$i")"); done
    for ((i = 0; i < $2; i++)); do ln -s "${paths[i % 20]}" "$1/$i.tsh"; done
}

workers small 2 --rows 400 --duration 2m
workers hundred 100 --rows 200000
workers thousand 1000 --rows 200000
workers wide 100 --rows 100000 --labels 20000 --duration 5m
ln -s "$(summary_of day.tsh 10s --labels 200 --duration 24h)" day.tsh

heading 'Merging summaries'
duels Inputs
duel '2 of 400 rows' 'ts-merge small/*' cksum 'cksum small/*'
duel '100 of an hour, 40 labels (50 MB)' 'ts-merge hundred/*' cksum 'cksum hundred/*'
duel '1,000 of those (500 MB)' 'ts-merge thousand/*' cksum 'cksum thousand/*'
duel 'the same on all cores' 'ts-merge thousand/*' 'one core' 'ts-merge -j 1 thousand/*'
cmp "$(output_of 'the same on all cores')" "$(output_of 'one core')"
duel 'the same from a pipe' 'cat thousand/* | ts-merge' cksum 'cat thousand/* | cksum'
duel '100 with 20,000 labels (470 MB)' 'ts-merge wide/*' cksum 'cksum wide/*'
duel '2 days of 10 s windows, 200 labels (290 MB)' 'ts-merge day.tsh day.tsh' cksum 'cksum day.tsh day.tsh'
duel 'one such day to 5 min windows' 'ts-merge -i 5m day.tsh' cksum 'cksum day.tsh'
duel '100 of an hour, 40 labels' 'ts-merge hundred/*' '1,000 of them' 'ts-merge thousand/*'
duel '10 with 20,000 labels' 'ts-merge wide/?.tsh' '100 of them' 'ts-merge wide/*'
