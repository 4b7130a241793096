# Any 64-bit Arm Linux, with the Arm GNU Toolchain, Debian's cross GCC, or -DCMAKE_C_COMPILER=clang.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)

include("${CMAKE_CURRENT_LIST_DIR}/find_cross_gcc.cmake")
limb64_find_cross_gcc(aarch64-none-linux-gnu- aarch64-linux-gnu-)
foreach(language C CXX ASM)
  set(CMAKE_${language}_COMPILER_TARGET aarch64-linux-gnu) # only Clang is given this
endforeach()

set(LIMB64_QEMU_CPU cortex-a53 CACHE STRING "The core that QEMU runs the tests as")

# Libraries come only from the arm64 packages that scripts/setup unpacks, never from the host.
if(DEFINED ENV{LIMB64_CACHE})
  set(limb64_cache "$ENV{LIMB64_CACHE}")
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(limb64_cache "$ENV{XDG_CACHE_HOME}/limb64")
else()
  set(limb64_cache "$ENV{HOME}/.cache/limb64")
endif()
set(LIMB64_ARM64_ROOT "${limb64_cache}/arm64" CACHE PATH "Where arm64 packages are unpacked")
list(APPEND CMAKE_FIND_ROOT_PATH "${LIMB64_ARM64_ROOT}")
set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
