# AArch64 firmware, with the Arm GNU Toolchain, Debian's cross GCC, or -DCMAKE_C_COMPILER=clang.
# No C library is linked, so a compiler for Linux serves as well as one for bare metal.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

include("${CMAKE_CURRENT_LIST_DIR}/find_cross_gcc.cmake")
limb64_find_cross_gcc(aarch64-none-elf- aarch64-linux-gnu- aarch64-none-linux-gnu-)
foreach(language C CXX ASM)
  set(CMAKE_${language}_COMPILER_TARGET aarch64-none-elf) # only Clang is given this
endforeach()

set(LIMB64_DETECTION el1 CACHE STRING "How the core is found: auto, el1 or none")
set(LIMB64_QEMU_CPU cortex-a53 CACHE STRING "The core that QEMU runs the tests as")
