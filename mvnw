#!/usr/bin/env bash
# Runs Maven on a JDK that can build KDB, whatever the default `java` is.
# An installed Maven 3.8 or newer is used. Without one, the version below is downloaded once from the Maven repository
# that MVNW_REPOURL names.
set -euo pipefail

readonly VERSION=3.9.16
readonly SHA256=80ffca22aed9e8b9713a232f3394fd81d7f20322df75efdb2b047dbd3e3a23bb
readonly DOWNLOADED=${XDG_CACHE_HOME:-${HOME:-}/.cache}/kdb/apache-maven-$VERSION

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

is_new_enough() {
    local version
    version=$("$1" --batch-mode --version 2>/dev/null) || return 1
    [[ $version =~ Apache\ Maven\ ([0-9]+)\.([0-9]+) ]] && ((BASH_REMATCH[1] * 100 + BASH_REMATCH[2] >= 308))
}

# Unpacks beside the final folder and renames, so that a broken or racing download is never seen.
download() (
    archive=apache-maven-$VERSION-bin.tar.gz
    echo "mvnw: downloading Maven $VERSION" >&2
    mkdir -p "${DOWNLOADED%/*}"
    scratch=$(mktemp -d "$DOWNLOADED.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch"
    curl -fsSL -o "$archive" "${MVNW_REPOURL%/}/org/apache/maven/apache-maven/$VERSION/$archive"
    sum=$(sha256sum "$archive" 2>/dev/null || shasum -a 256 "$archive")
    [[ ${sum%% *} == "$SHA256" ]] || fail "mvnw: $archive from MVNW_REPOURL does not have the expected checksum."
    tar -xzf "$archive"
    mv "apache-maven-$VERSION" "${DOWNLOADED%/*}" 2>/dev/null || [[ -d $DOWNLOADED ]]
)

JAVA_HOME=$("$(dirname "$(readlink -f "$0")")/.mvn/find-jdk")
export JAVA_HOME

for mvn in ${MAVEN_HOME:+"$MAVEN_HOME/bin/mvn"} mvn "$DOWNLOADED/bin/mvn"; do
    if is_new_enough "$mvn"; then
        exec "$mvn" "$@"
    fi
done

[[ -n ${MVNW_REPOURL:-} ]] || fail \
    "mvnw: no Maven 3.8 or newer was found in MAVEN_HOME or on the PATH." \
    "Install it (sudo apt install maven, sudo dnf install maven, brew install maven)," \
    "or set MVNW_REPOURL to the address of a Maven repository to download it from."
download
exec "$DOWNLOADED/bin/mvn" "$@"
