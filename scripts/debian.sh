# shellcheck shell=bash
# Getting Debian's packages. The other scripts source this file.

cache=${LIMB64_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/limb64}

die() {
    echo "${0##*/}: $*" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        die "there is no sudo, so run this as root: $*"
    fi
}

# Installs those of the named packages that are missing. With none missing it needs no root.
install_packages() {
    local package installed missing=()
    command -v apt-get >/dev/null || die "there is no apt-get here. Install the equivalents of: $*"
    # shellcheck disable=SC2016 # the fields are dpkg-query's
    installed=$(dpkg-query -W -f ' ${Package}=${db:Status-Status} ')
    for package; do
        [[ $installed == *" $package=installed "* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}" >&2
    # The lock is for CI's stages that run side by side. One unreachable source fails the update,
    # though the others may have all that is needed.
    (
        flock 9
        as_root apt-get -qq update >&2 || true
        as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
            install --no-install-recommends "${missing[@]}" >&2
    ) 9</var/lib/dpkg
}

# unpack_packages <architecture> <folder in the cache> <package>...: from the system's own sources.
# It keeps its own package lists and runs none of a package's scripts. So the system gains no
# architecture and no service, and no root is needed.
unpack_packages() {
    local architecture=$1 root=$cache/$2 package missing=()
    shift 2
    for package; do
        [ -e "$root/unpacked/$package" ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Unpacking ${missing[*]} for $architecture into $root" >&2
    mkdir -p "$root/unpacked"
    (
        work=$(mktemp -d)
        trap 'rm -rf "$work"' EXIT
        cd "$work" && mkdir -p lists/partial && touch status || exit
        apt=(apt-get -qq -o "Dir::State::Lists=$work/lists" -o "Dir::State::status=$work/status"
            -o "Dir::Cache=$work" -o "APT::Architecture=$architecture"
            -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)")
        "${apt[@]}" update >&2 || true
        "${apt[@]}" download "${missing[@]}" >&2 || die "cannot download ${missing[*]} for $architecture"
        for package in "${missing[@]}"; do
            dpkg-deb -x "$package"_*.deb "$root" && touch "$root/unpacked/$package" || exit
        done
    )
}

unpack_arm64_packages() {
    unpack_packages arm64 arm64 "$@"
}

# unpack_backport <package> <folder in the cache>: a later version, from Debian 12's backports. The
# system's own stays as it is.
unpack_backport() {
    local folder=$cache/$2
    [ ! -d "$folder" ] || return 0
    install_packages debian-archive-keyring
    echo "Unpacking the backport of $1 into $folder" >&2
    mkdir -p "${folder%/*}"
    (
        work=$(mktemp -d -p "${folder%/*}")
        trap 'rm -rf "$work"' EXIT
        cd "$work" && read_debian_list deb bookworm-backports || exit
        "${list_apt[@]}" download "$1" >&2 || die "cannot download the backport of $1"
        dpkg-deb -x "$1"_*.deb unpacked && mv -T unpacked "$folder"
    )
}

# read_debian_list <deb or deb-src> <release>: into the current folder, from the system's mirror.
# It leaves in `list_apt` the command that uses that list alone.
read_debian_list() {
    local mirror
    mirror=$(debian_mirror) || die "apt has no source for Debian 12 to take $2 from"
    mkdir -p lists/partial && touch status || return
    printf '%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n' \
        "$1" "$mirror" "$2" >sources.list
    list_apt=(apt-get -qq -o "Dir::State::Lists=$PWD/lists" -o "Dir::State::status=$PWD/status"
        -o "Dir::Cache=$PWD" -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-)
    "${list_apt[@]}" update >&2 || die "cannot read Debian's list for $2"
}

# unpack_source <package>/<release> <folder in the cache>: the upstream sources of one of Debian's
# packages. They come from the system's mirror, and apt checks them against Debian's keys.
unpack_source() {
    local folder=$cache/$2
    [ ! -d "$folder" ] || return 0
    install_packages debian-archive-keyring bzip2 xz-utils
    echo "Unpacking $1 into $folder" >&2
    mkdir -p "${folder%/*}"
    (
        work=$(mktemp -d -p "${folder%/*}")
        trap 'rm -rf "$work"' EXIT
        cd "$work" && mkdir unpacked && read_debian_list deb-src "${1#*/}" || exit
        "${list_apt[@]}" source --download-only "$1" >/dev/null || die "cannot download $1"
        rm -f ./*.asc
        tar -xf "${1%/*}"_*.orig.tar.* -C unpacked --strip-components=1 && mv -T unpacked "$folder"
    )
}

# Mbed TLS 2.28 and 3.6, from Debian 12 and 13, go into $cache/mbedtls/<line>.
unpack_mbedtls_sources() {
    unpack_source mbedtls/bookworm mbedtls/2.28
    unpack_source mbedtls/trixie mbedtls/3.6
}

# Prints where the system takes Debian 12 from. It needs no package lists.
debian_mirror() {
    # shellcheck disable=SC2016 # the fields are apt's
    apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
        awk '$1 == "bookworm" && $2 == "main" && !found { print $3; found = 1 } END { exit !found }'
}
