#!/usr/bin/env bash
# Runs the scripts of packaging/github as a runner would, with the folder site/ in place of GitHub.
# shellcheck disable=SC2154 # support.sh sets top and work.

mkdir -p stand-ins "runner temp"
cat >stand-ins/gh <<'SCRIPT'
#!/usr/bin/env bash
[ "$1 $2" = "release create" ] || exit 1
mkdir -p "$RELEASES/download/$3" "$RELEASES/latest"
ln -sfn "../download/$3" "$RELEASES/latest/download"
for word in "${@:4}"; do [ ! -f "$word" ] || cp -- "$word" "$RELEASES/download/$3"; done
SCRIPT
chmod +x stand-ins/gh

# publish TAG FOLDER
publish() {
    PATH=$work/stand-ins:$PATH RELEASES=$work/site/ann/mote/releases "$top/packaging/github/publish-release" "$@"
}

# set_up_mote SYSTEM VERSION. The files `path` and `output` get what the runner would.
set_up_mote() {
    rm -f path output
    RUNNER_OS=$1 RUNNER_ARCH=X64 RUNNER_TEMP="$work/runner temp" GITHUB_SERVER_URL=file://$work/site \
        GITHUB_PATH=$work/path GITHUB_OUTPUT=$work/output MOTE_REPOSITORY=ann/mote MOTE_VERSION=$2 \
        "$top/packaging/github/set-up-mote"
}
