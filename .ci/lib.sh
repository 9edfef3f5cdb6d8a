# shellcheck shell=bash
# What .ci/run and its steps share. Source it from the top of the repository.

# Installs those of the named Debian packages that are missing.
need_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null
}

# Lists the files that match the given patterns, new ones included, each ended by a NUL.
sources() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

# The number of nodes that `outflank bench` must visit.
signature() {
    sed -n 's/^const SIGNATURE: u64 = \([0-9_]*\);$/\1/p' tests/signature.rs | tr -d _
}

# Takes the command that runs an engine.
check_signature() {
    "$@" bench --json | grep "\"nodes\":$(signature)[,}]"
}
