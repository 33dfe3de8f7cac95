# Plans the jobs of results.mk. Reads a line "SIZE TIME PATH" for each result file, prints the
# plan as make text, and writes beside each job what it is to read.

# Two 44-bit polynomial hashes, which awk's doubles compute exactly.
function hash(text,    i, low, high, byte) {
    for (i = 1; i <= length(text); i++) {
        byte = BYTE[substr(text, i, 1)]
        low = (low * 257 + byte) % 17592186044399
        high = (high * 509 + byte) % 17592186044299
    }
    return sprintf("%014.0f%014.0f", low, high)
}

function save(path, text,    old) {
    if ((getline old < path) <= 0 || old != text) {
        close(path)
        print text > path
    }
    close(path)
}

BEGIN {
    for (i = 1; i < 256; i++) BYTE[sprintf("%c", i)] = i
    settings = hash(ENVIRON["SETTINGS"])
}

{
    path = substr($0, length($1 $2) + 3)
    stem = substr(path, length(path) > 30 ? length(path) - 29 : 1)
    gsub(/^\.\/|[^A-Za-z0-9._-]/, "_", stem)
    summary[NR] = ".tspipe/summaries/" stem "-" hash(settings $0) ".tsh"
    place[NR] = substr(hash(path), 1, 14)
    save(summary[NR] ".from", path)
    print "SUMMARIES += " summary[NR]
    print summary[NR] > ".tspipe/summaries.list"
}

# Many summaries are merged as a tree, in about as many branches as each has leaves. A file's
# branch follows from its path alone, so a new file disturbs only one.
END {
    for (count = 1; count * count < NR; count *= 2) {}
    for (i = 1; NR > most_in_one_merge && i <= NR; i++)
        leaves[place[i] % count] = leaves[place[i] % count] " " summary[i]
    for (i = 0; i < count; i++) {
        if (!(i in leaves)) continue
        branch = ".tspipe/summaries/branch-" hash(leaves[i]) ".tsh"
        save(branch ".from", leaves[i])
        print "BRANCHES += " branch "\n" branch ":" leaves[i]
        print branch > ".tspipe/branches.list"
    }
}
