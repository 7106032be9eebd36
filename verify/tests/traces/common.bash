# Shared by the tests of verify -- PROGRAM and of diff. Leaves the test in a scratch directory.
# shellcheck source=verify/tests/dropin/common.bash
source "${top_srcdir:?}/verify/tests/dropin/common.bash"

planted=$build/verify/tests/traces/planted
planted_source=planted.c

# verify STATUS ARGUMENT...: leaves the text in out, and the JSON in report.json.
verify() {
    exits "$1" samesum verify --launcher "$MPIEXEC" --json report.json "${@:2}"
    ! compgen -G 'samesum-*' || fail "the traces were left behind"
}

# compare STATUS ARGUMENT...
compare() {
    exits "$1" samesum diff --json report.json "${@:2}"
}

# record FOLDER RANKS [FAULT...]
record() {
    on "$2" samesum run --trace "$1" "$planted" "${@:3}"
}

# at MARK: the name of the marked line.
at() {
    echo "$planted_source:$(grep -n "@$1\b" "$top_srcdir/verify/tests/traces/$planted_source" |
        cut -d: -f1)"
}

# reports EXPRESSION VALUE: the jq expression has this value in report.json, lines joined by spaces.
reports() {
    local value
    value=$(jq -r "$1" report.json | paste -sd ' ')
    [[ $value == "$2" ]] || fail "$1 is '$value', not '$2'"
}

# sites STATE NAMES: these sites, and no others, are in the state.
sites() {
    reports ".sites[] | select(.state == \"$1\").name" "$2"
}

# blames NAME CAUSE OCCURRENCE
blames() {
    sites blamed "$1"
    reports '.sites[0].first_difference | .cause, .occurrence' "$2 $3"
}

command -v jq >/dev/null || skip "jq is not installed"
