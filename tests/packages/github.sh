#!/usr/bin/env bash
# github.sh BUILD: the scripts of the release workflow and of the action, against stand-ins for gh and for GitHub's
# downloads. The packages are small stand-ins too; release.sh uses the real ones.
set -euo pipefail
# shellcheck source=tests/packages/support.sh
source "$(dirname "$0")/support.sh"
# shellcheck source=tests/packages/stand_in_github.sh
source "$top/tests/packages/stand_in_github.sh"

make_packages() {
    local name=mote-$1-linux-x86_64 windows=mote-$1-windows-x86_64
    mkdir -p "packages/$name/bin" "packages/$windows/bin"
    echo "$1" | tee "packages/$name/bin/mote" "packages/$windows/bin/mote.exe" >"packages/mote_$1_amd64.deb"
    (cd packages && tar -czf "$name.tar.gz" "$name" && zip -qr "$windows.zip" "$windows")
}
refuses() { ! "${@:2}" >refusal.log 2>&1 && grep -F "$1" refusal.log; }
# sets_up FILE CONTENT SYSTEM VERSION
sets_up() { set_up_mote "$3" "$4" && gives "$2" cat "$(cat path)/$1" && gives "version=$2" cat output; }

make_packages 1.2.3
check "a tag of another version is refused" refuses "no mote-1.2.4-linux" publish v1.2.4 packages
check "and so is one with no v" refuses "A tag is v and" publish 1.2.3 packages
check "neither made a release" test ! -e site/ann
check "a release is made" publish v1.2.3 packages
make_packages 1.10.0
check "and a later one" publish v1.10.0 packages
check "which has only its own packages" gives 4 sh -c 'ls site/ann/mote/releases/download/v1.10.0 | wc -l'

check "the action sets up a version" sets_up mote 1.2.3 Linux 1.2.3
check "by its tag too" sets_up mote 1.2.3 Linux v1.2.3
check "or the latest" sets_up mote 1.10.0 Linux latest
check "and on Windows" sets_up mote.exe 1.2.3 Windows 1.2.3
check "it says that there is none for macOS" refuses "not for macOS" set_up_mote macOS latest
check "or of that version" refuses "does it have that release" set_up_mote Linux 9.9.9
check "a version is only a version" refuses "such as 0.1.0" set_up_mote Linux ../../other
echo damage >>site/ann/mote/releases/download/v1.2.3/mote-1.2.3-linux-x86_64.tar.gz
check "a damaged archive is refused" refuses "does not match" set_up_mote Linux 1.2.3
check "and is not put on the PATH" test ! -s path
