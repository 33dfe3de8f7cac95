# Plans the jobs of results.mk. Reads two lines for each result file, "SIZE TIME PATH" and the path
# in quotes, prints the plan as make text, and writes beside each job what it is to read.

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
    files++
    path = substr($0, length($1 $2) + 3)
    stem = substr(path, length(path) > 30 ? length(path) - 29 : 1)
    gsub(/^\.\/|[^A-Za-z0-9._-]/, "_", stem)
    summary[files] = ".tspipe/summaries/" stem "-" hash(settings $0) ".tsh"
    place[files] = substr(hash(path), 1, 14)
    getline quoted
    save(summary[files] ".from", quoted)
    print "SUMMARIES += " summary[files]
    print summary[files] > ".tspipe/summaries.list"
}

# Many summaries are merged as a tree, in somewhat fewer branches than each has leaves. A file's
# branch follows from its path alone, so a new file disturbs only one.
END {
    for (count = 1; 4 * count * count < files; count *= 2) {}
    for (i = 1; files > most_in_one_merge && i <= files; i++)
        leaves[place[i] % count] = leaves[place[i] % count] " " summary[i]
    for (i = 0; i < count; i++) {
        if (!(i in leaves)) continue
        branch = ".tspipe/summaries/branch-" hash(leaves[i]) ".tsh"
        save(branch ".from", leaves[i])
        print "BRANCHES += " branch "\n" branch ":" leaves[i]
        print branch > ".tspipe/branches.list"
    }
}
