#!/usr/bin/env bash
# Usage: deb.sh ROOT VERSION FOLDER PROGRAM
# Packs the files installed under ROOT as a Debian package in FOLDER. PROGRAM is linked with every
# library that we use, so that those which are loaded on demand become dependencies too.
set -euo pipefail

root=$(realpath "$1") version=$2 folder=$3 all_libraries=$(realpath "$4")
architecture=$(dpkg --print-architecture)

strip "$root"/usr/bin/*
gzip -9n "$root"/usr/share/man/man*/*

# dpkg-shlibdeps insists on a source package around it.
mkdir "$root/debian" "$root/DEBIAN"
touch "$root/debian/control"
cp "$all_libraries" "$root/debian/all"
libraries=$(cd "$root" && dpkg-shlibdeps -O --warnings=0 "$root"/{usr/bin/*,debian/all})
rm -r "$root/debian"

cat >"$root/DEBIAN/control" <<END
Package: tspipe
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-tspipe} <${DEBEMAIL:-root@localhost}>
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}
Recommends: make, ca-certificates, tzdata
Suggests: openssh-client, parallel, slurm-client
Section: utils
Priority: optional
Description: Unix filters that replay traces and report on load tests
 ts-replay replays a recorded trace against a target. ts-reduce turns raw
 results, such as JMeter's, into small exact summaries. ts-merge joins the
 summaries of many workers, and ts-report prints reports and verdicts.
END
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
chmod -R u+rwX,go=rX "$root"
dpkg-deb --root-owner-group --build "$root" "$folder/tspipe_${version}_$architecture.deb"
