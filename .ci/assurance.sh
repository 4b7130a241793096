# shellcheck shell=bash
# What the stages constant-time and assembly share. docs/assurance.md describes their checks.
# shellcheck source=.ci/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
[ "$(uname -m)" = x86_64 ] || skip "these checks need an x86-64 host"
scripts/setup
install_packages clang-14 llvm-14 valgrind
export PYTHONDONTWRITEBYTECODE=1

checks=tests/assurance
work=$builds/assurance
mkdir -p "$work"

is_release() {
    [[ $1 == *:gcc:-O2 ]]
}

# use_build <architecture>:<compiler>:<optimisation level>
# Makes that build if need be, and sets $architecture, $level, $folder, $assure and $qemu for it.
# To save time, only --full and the release build have every parameter set.
use_build() {
    local compiler preset=native sets=()
    IFS=: read -r architecture compiler level <<<"$1"
    folder=$work/$architecture-$compiler$level
    if ! is_full && ! is_release "$1"; then
        folder+=-fewer-sets
        sets=("${fewer_sets[@]}" -DLIMB64_WITH_KUMMER_KL25519=ON) # X25519 has kernels of that name
    fi
    assure=$folder/bin/assure
    qemu=(qemu-x86_64 -cpu max)
    if [ "$architecture" = aarch64 ]; then
        preset=aarch64 compiler=${compiler/#gcc/aarch64-linux-gnu-gcc}
        qemu=(qemu-aarch64 -cpu cortex-a72) # Memcheck knows nothing past Armv8.2, such as DIT
    fi
    [ -e "$folder/build.ninja" ] ||
        configure "${folder#"$builds"/}" $preset -DCMAKE_C_COMPILER="$compiler" \
            -DCMAKE_C_FLAGS_RELEASE="$level" -DBUILD_TESTING=OFF -DLIMB64_ASSURANCE=ON "${sets[@]}"
    quietly cmake --build "$folder" -j "$jobs" --target assure
}

# memcheck <scope>...
memcheck() {
    local tools=$cache/arm64/usr/libexec/valgrind options=(--quiet --error-limit=no)
    if [ "$architecture" = x86_64 ]; then
        "${qemu[@]}" "$assure" prepare "$@" | valgrind "${options[@]}" "$assure" memcheck "$@"
    else
        "${qemu[@]}" "$assure" prepare "$@" |
            VALGRIND_LIB=$tools VALGRIND_LAUNCHER=$tools/../../bin/valgrind.bin \
                "${qemu[@]}" "$tools/memcheck-arm64-linux" "${options[@]}" "$assure" memcheck "$@"
    fi
}

check_objects() {
    python3 $checks/check_objects.py "$architecture" "$1" "$level"
}

# reports <output> <text>...: a checker's output has each text.
reports() {
    local text
    for text in "${@:2}"; do
        [[ $1 == *"$text"* ]] || die "expected '$text' in: $1"
    done
}

# Prints what a command says, and fails unless the command does.
failure_of() {
    if "$@" 2>&1; then
        die "this should have failed: $*"
    fi
}
