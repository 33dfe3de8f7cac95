# Reshapes a page of docs/ for lowdown to make the man page `name` of it. The first sentence under
# the title becomes NAME, and tables become tagged paragraphs, which suit a terminal better.

function print_name(    stop, summary) {
    stop = match(opening, /[.:]( |$)/) ? RSTART : length(opening) + 1
    summary = substr(opening, 1, stop - 1)
    gsub(/`/, "", summary)
    sub("^" name " ", "", summary)
    printf "# NAME\n\n%s - %s%s\n\n", name, tolower(substr(summary, 1, 1)), substr(summary, 2)
    if (stop < length(opening)) print "# DESCRIPTION\n\n" opening
    is_named = 1
}

function split_row(cells,    count, i) {
    gsub(/\\\|/, SUBSEP)
    gsub(/^\| *| *\|$/, "")
    count = split($0, cells, / *\| */)
    for (i = 1; i <= count; i++) gsub(SUBSEP, "|", cells[i])
    return count
}

function print_row(    cells, count, i, text) {
    count = split_row(cells)
    for (i = 2; i <= count; i++) {
        if (cells[i] == "") continue
        text = text (text ? "  \n    " : "") (columns > 2 ? "*" titles[i] ":* " : "") cells[i]
    }
    print cells[1] "\n: " (text ? text : "-") "\n"
}

NR == 1 { next }
!is_named && NF { opening = opening (opening ? " " : "") $0; next }
!is_named && opening { print_name() }
/^```/ { is_code = !is_code }
is_code { print; next }
/^\|/ { if (++row == 1) columns = split_row(titles); else if (row > 2) print_row(); next }
/^## / { $0 = toupper($0) }
/^##/ { $0 = substr($0, 2) }
{ row = 0; print }
