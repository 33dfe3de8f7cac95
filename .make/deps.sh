#!/usr/bin/env bash
# Installs what is missing of the named groups in packages.txt. With --list, only prints them.
set -euo pipefail

# These packages start a server for the whole machine, while the tests start their own.
declare -A SERVICES=([nginx]=nginx [openssh-server]='ssh.socket ssh' [munge]=munge
    [slurm-wlm]='slurmctld slurmd')

packages_of() {
    awk -v groups=" $* " 'NF && index(groups, " " $1 " ") { for (i = 2; i <= NF; i++) print $i }' \
        "$(dirname "$0")/packages.txt" | sort -u
}

is_installed() {
    local choices
    IFS='|' read -ra choices <<<"$1"
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "${choices[@]}" 2>/dev/null) =~ (^| )installed ]]
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
        -o Dpkg::Use-Pty=0 "$@"
}

stop_new_servers() {
    local package unit
    [[ -d /run/systemd/system ]] || return 0
    for package in "$@"; do
        for unit in ${SERVICES[${package%%|*}]:-}; do
            as_root systemctl disable --now --quiet "$unit" || true
        done
    done
}

if [[ ${1:-} == --list ]]; then
    packages_of "${@:2}"
    exit
fi

mapfile -t wanted < <(packages_of "$@")
if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. Install your system's equivalents of:"
    echo "${wanted[@]%%|*}" | fold -sw 80
    exit
fi

missing=()
for package in "${wanted[@]}"; do
    is_installed "$package" || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    echo "There is no sudo here. As root, run: apt-get install ${missing[*]%%|*}" >&2
    exit 1
fi
echo "Installing ${missing[*]%%|*}"
# One dead source among the machine's own need not stop us: a package that we lack will.
apt_get update || true
apt_get satisfy -y --no-install-recommends "${missing[@]}" >/dev/null
stop_new_servers "${missing[@]}"
