#!/usr/bin/env bash
# Unpacks Debian's arm64 libraries into the given folder, for the cross build. apt works on a
# state of its own there, so the machine's packages and architectures stay as they are.
set -euo pipefail

root=$(realpath -m "$1")
mkdir -p "$root"/apt/{lists,archives}/partial
touch "$root/apt/status"

apt_get() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
        -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$root/apt" -o Dir::State="$root/apt" \
        -o Dir::State::status="$root/apt/status" -o Debug::NoLocking=true "$@"
}

mapfile -t libraries < <("$(dirname "$0")/deps.sh" --list build test | grep -- '-dev$')
apt_get update || true
apt_get satisfy -y --download-only --no-install-recommends "${libraries[@]}"
for package in "$root"/apt/archives/*.deb; do
    dpkg-deb --extract "$package" "$root"
done
rm -r "$root/apt"

# An absolute link would lead out of the folder.
find "$root" -type l -lname '/*' -print0 | while IFS= read -rd '' link; do
    ln -sfnr "$root$(readlink "$link")" "$link"
done
