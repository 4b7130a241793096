# shellcheck shell=bash
# The build that the stages "sanitizers" and "fuzz" share.
# shellcheck source=.ci/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"
scripts/setup
install_packages clang-14 libclang-rt-14-dev llvm-14

sanitize="-fsanitize=address,undefined -fno-sanitize-recover=all"

# Optimising instrumented code takes longer than a brief run of it saves.
level=-O0
if is_full || [ -n "${LIMB64_FUZZ_SECONDS:-}" ]; then
    level=-O1
fi

# build_targets <folder> <target>...
build_targets() {
    quietly cmake --build "$builds/$1" -j "$jobs" --target "${@:2}"
}

# configure_sanitized <folder> <preset> <flags> <option>...
configure_sanitized() {
    configure "$1" "$2" -DCMAKE_C_FLAGS="$3" -DCMAKE_C_FLAGS_RELEASE="$level -g1" \
        -DLIMB64_STATIC_PROGRAMS=OFF -DLIMB64_BUILD_BENCHMARKS=OFF -DLIMB64_REQUIRE_PACKAGES=ON "${@:4}"
}

coverage="-fsanitize=fuzzer-no-link -fno-sanitize-coverage=stack-depth"
coverage+=" -fsanitize-coverage-ignorelist=$PWD/tests/fuzz/no_coverage.txt"
configure_sanitized sanitized-native native "$sanitize $coverage" -DCMAKE_C_COMPILER=clang-14
