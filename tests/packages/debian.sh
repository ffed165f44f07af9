#!/usr/bin/env bash
# debian.sh BUILD: uses what is in the .deb that `make package` has left there. Nothing is installed.
set -euo pipefail
# shellcheck source=tests/packages/support.sh
source "$(dirname "$0")/support.sh"

deb=$build/packages/mote_$(version_of "$build/mote")_amd64.deb
dpkg-deb --extract "$deb" root
check "the .deb plays where it is unpacked" finds_its_carts "$work/root/usr/bin/mote"
check "apt could install it" apt-get install --simulate "$deb"

depends_on() { dpkg-deb --field "$deb" Depends | grep -F "$1"; }
for library in libc6 libstdc++6 libsdl2-2.0-0 libzip libsndfile1 libsoxr0 libfmt libgif libpugixml libenet7; do
    check "it depends on $library" depends_on "$library"
done

for file in "lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)/libretro/mote_libretro.so" \
    share/libretro/info/mote_libretro.info share/man/man1/mote.1.gz share/zsh/vendor-completions/_mote \
    share/icons/hicolor/scalable/apps/mote.svg share/doc/mote/NOTICES.md \
    share/mote/{web/{player,online_player}.html,players/player.bin,players/player.exe}; do
    check "it has /usr/$file" test -s "root/usr/$file"
done

odd_files() { dpkg-deb --contents "$deb" | awk '$1 !~ /^(drwxr-xr-x|-rwxr-xr-x|-rw-r--r--)$/ || $2 != "root/root"'; }
check "its files are root's, and all may read them" is_silent odd_files
