# shellcheck shell=bash
# What a block of the manual runs in. These functions take the place of commands that need a board,
# a network or root, or that would take long. The current folder is the page's scratch folder.
scratch=$PWD
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
# shellcheck source=.ci/common.sh
. "$root/.ci/common.sh"
cd "$scratch" || exit
shopt -s extglob

prefix=$MANUAL_WORK/prefix
export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix PKG_CONFIG_PATH=$prefix/lib/pkgconfig
export LD_LIBRARY_PATH=$prefix/lib LIMB64_CACHE=$cache
small=("${one_field[@]}" -DCMAKE_C_FLAGS_RELEASE=-O0)

# ---- For check.py ----

# A page has a copy of the sources, a user's program, and the two builds of scripts/test.
begin_page() {
    tar -xf "$MANUAL_WORK/sources.tar"
    cp tests/integration/consumer/consumer.c app.c
    mkdir build
    ln -s "$builds"/{native,aarch64} build
}

# run_c <file> <flag>...
run_c() {
    gcc -std=gnu11 -Wall -Wextra -Werror -fopenmp "$@" -I"$prefix/include" -L"$prefix/lib" \
        -llimb64_threads -llimb64 -lmbedcrypto -o program
    ./program
}

# A user's project has the page's files, and the sources as limb64/.
enter_project() {
    rm -rf project
    mkdir project
    find "$scratch" -mindepth 1 -maxdepth 1 ! -name project ! -name CMakeLists.txt ! -name build \
        -exec ln -st project {} +
    ln -s "$scratch" project/limb64
    cd project || exit
}

run_cmake() {
    enter_project
    echo 'cmake_minimum_required(VERSION 3.21)' >CMakeLists.txt
    grep -q '^project(' "$1" || printf '%s\n' 'project(app C)' 'add_executable(app app.c)' >>CMakeLists.txt
    cat "$1" >>CMakeLists.txt
    command cmake -S . -B build "${one_field[@]}"
    command cmake --build build -j "$jobs"
    [ ! -x build/app ] || build/app
}

run_make() {
    enter_project
    command make -f "$1"
}

# ---- Builds ----

# A preset with no option of note gets the folder that an earlier stage has built. This machine
# stands in for a Mac, and AArch64 Linux for Android and, but with --full, for a board. Any other
# build is new, and small.
configure_preset() {
    local preset=$1 options=("${@:2}")
    command cmake --list-presets | grep -qF "\"$preset\"" || die "there is no preset $preset"
    case $preset in
    apple-m1) preset=native ;;
    android) preset=aarch64 ;;
    esac
    [ ! -L "build/$1" ] || rm "build/$1"
    if [[ ${options[*]} != "" && ${options[*]} != -DBUILD_TESTING=OFF ]]; then
        configure_new --preset "$preset" -B "build/$1" -DBUILD_TESTING=OFF "${options[@]}"
        return
    fi
    case $preset in
    native | aarch64 | bare-metal) options=() ;;
    *) if is_full; then options=(-DBUILD_TESTING=OFF); else preset=aarch64; fi ;;
    esac
    [ -e "$builds/$preset/build.ninja" ] || (cd "$root" && unset -f cmake &&
        configure "$preset" "$preset" "${options[@]}")
    rm -rf "build/$1"
    ln -s "$builds/$preset" "build/$1"
}

# CMake only warns of an option that does not exist.
configure_new() {
    local output options=("${small[@]}")
    [[ $* != *-DLIMB64_WITH_* && $* != *-DBOOT_KEY* ]] || options=("${unoptimised[@]}")
    # With --full the boards' commands have every field, and so have the headers that they save.
    [[ $* != *_STRATEGY_HEADER* ]] || ! is_full || options=(-DCMAKE_C_FLAGS_RELEASE=-O0)
    is_full || options+=(-DLIMB64_BUILD_PROGRAMS=OFF)
    [[ " $* " == *" -B "* ]] || options+=(-G "Unix Makefiles") # the block goes on with make
    output=$(command cmake "${options[@]}" "$@" 2>&1) || die "$output"
    [[ $output != *"variables were not used"* ]] || die "$output"
}

cmake() {
    case $1 in
    --preset) configure_preset "${@:2}" ;;
    --build) command cmake "$@" ;;
    --install)
        if [[ ${3:-} == --prefix && $(realpath -m "$4") == "$scratch"/* ]]; then
            command cmake "$@"
        else
            DESTDIR=$scratch/system command cmake "$@"
        fi
        ;;
    *) configure_new "$@" ;;
    esac
}
export MAKEFLAGS=-j$jobs

ctest() {
    command ctest "$@" --show-only
}

# ---- The command ----

# briefly <command>...: a measurement gets little time, and one field unless it names its own.
briefly() {
    local words=() said
    while [ $# -gt 0 ]; do
        if [ "$1" = --time ]; then shift; else words+=("$1"); fi
        shift
    done
    case " ${words[*]} " in
    *[\ /]@(compare|timing|scale)*" --"@(field|workload)" "*) words+=(--time 0.5) ;;
    *[\ /]@(compare|timing)" "*) words+=(--time 0.5 --workload p434/fp2-mul) ;;
    *" scale "*) words+=(--time 0.5 --field f2_1223) ;;
    esac
    # What `timing` finds on a busy machine means nothing.
    { said=$(env "${words[@]}" 2>&1 >&3); } 3>&1 ||
        [[ $said == *@("time depends on the secrets"|"tests are undecided")* ]] || die "$said"
}

limb64() { briefly limb64 "$@"; }
build/apple-m1/bin/limb64() { briefly build/apple-m1/bin/limb64 "$@"; }
scripts/compare() { briefly -u CMAKE_GENERATOR "$root/scripts/compare" "$@"; }
build/native/bin/limb64-bench() { env build/native/bin/limb64-bench "$@" --benchmark_min_time=0.001; }
qemu-system-aarch64() { timeout 60 qemu-system-aarch64 "$@"; }

# The whole comparison takes minutes in QEMU, so its quick form runs.
build/bare-metal/run() {
    local program=${1/compare_/compare_quick_}
    [ -e "$1" ] || die "there is no $1"
    command cmake --build build/bare-metal --target "$(basename "$program" .elf)"
    timeout 300 build/bare-metal/run "$program"
}

# Debian 12's has no ML-KEM.
openssl() {
    [ -n "${LIMB64_OPENSSL:-}" ] || skip "there is no OpenSSL 3.5"
    "$LIMB64_OPENSSL" "$@"
}

# ---- Boards, phones and root: the other machine is the folder "board", and QEMU ----

scp() {
    mkdir -p board
    cp "${@/#*:/board/}"
}

on_board() {
    (cd board && briefly qemu-aarch64 -cpu cortex-a72 "$@")
}

ssh() {
    while [[ $1 == -* ]]; do shift; done
    on_board "${@:2}"
}

adb() {
    case $1 in
    push) mkdir -p "board/$3" && cp "$2" "board/$3" ;;
    shell) on_board "./$2" "${@:3}" ;;
    *) die "there is no stand-in for adb $1" ;;
    esac
}

# A package must be one that scripts/setup has installed, or one that scripts/package has made.
sudo() {
    [ "$1 $2" = "apt-get install" ] || die "there is no stand-in for sudo $1 $2"
    local package
    for package in "${@:3}"; do
        case $package in
        *.deb) dpkg-deb --info "$package" ;;
        *-aarch64-linux-gnu | *-arm64-cross) [ "$(uname -m)" = aarch64 ] || dpkg -s "$package" ;;
        *) dpkg -s "$package" ;;
        esac
    done
}

scripts/package() {
    compgen -G "$builds/packages/*.deb" || env "$root/scripts/package" "$@"
    ln -sf "$builds/packages" build
}

# ---- What CI runs in other stages, or what takes minutes: only the arguments are checked ----

.ci/run() { env .ci/run "$@" --help; }
scripts/test() { env scripts/test "$@" --help; }

# knows_options <tool> <argument>...: by its --help; or for a stage, which has none, by its text.
knows_options() {
    local help argument
    case $1 in
    .ci/*) help=$(cat "$1") ;;
    *) help=$(env "$1" --help) ;;
    esac
    for argument in "${@:2}"; do
        [[ $argument != --?* ]] || grep -qwFe "${argument%%=*}" <<<"$help" ||
            die "$1 has no option $argument"
    done
}
for tool in .ci/{stages,full}/* scripts/{evidence,setup,reference,listing} tools/*/* tools/*/*/*; do
    [ ! -f "$tool" ] || [ ! -x "$tool" ] || eval "$tool() { knows_options $tool \"\$@\"; }"
done
