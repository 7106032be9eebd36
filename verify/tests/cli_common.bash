# Shared by the tests of the samesum command. Leaves the test in a scratch directory.
set -euo pipefail

build=$PWD
PATH=$build/verify:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
touch out err

fail() {
    echo "FAIL: $*"
    cat out err
    exit 1
}

need_cases() {
    [[ -d ${SAMESUM_CASES-}/mtx && -d $SAMESUM_CASES/nist ]] && return
    echo "skipped: no public test data in SAMESUM_CASES (${SAMESUM_CASES-})"
    exit 77
}

# exits STATUS COMMAND...: leaves the command's output in the files out and err.
exits() {
    local expected=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    ((status == expected)) || fail "$*: exit status $status, not $expected"
}

# prints TEXT COMMAND...
prints() {
    exits 0 "${@:2}"
    [[ $(<out) == "$1" && ! -s err ]] || fail "${*:2}: did not print just $1"
}

# shows FILE PATTERN
shows() {
    grep -Eq -- "$2" "$1" || fail "nothing matches '$2' in $1"
}

# refuses PATTERN COMMAND...
refuses() {
    exits 2 "${@:2}"
    shows err "$1"
    [[ ! -s out ]] || fail "${*:2}: printed a result"
}

# column N: that column of the table in out.
column() {
    awk -v n="$1" '$1 ~ /^[0-9]+$/ { print $n }' out
}

# all_rows_match COUNT SUM
all_rows_match() {
    [[ $(column 6 | grep -cx match) == "$1" ]] || fail "not $1 matching rows"
    [[ $(column 3 | sort -u) == "$2" ]] || fail "not $2 on every row"
}

plain_column_varies() {
    (($(column 4 | sort -u | wc -l) >= 3)) || fail "plain MPI gave fewer than 3 answers"
}
