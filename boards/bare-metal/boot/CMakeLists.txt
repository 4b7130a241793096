# The boot stage, for one key or two. It is a project of its own, so that the library is built with
# their schemes alone and without NEON. See docs/boot.md.
#
#     cmake -S boards/bare-metal/boot -B build/boot -DBOOT_KEY=boot_key.h
cmake_minimum_required(VERSION 3.10...3.25)
get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}/../../.." ABSOLUTE)
set(CMAKE_TOOLCHAIN_FILE "${root}/boards/bare-metal.cmake" CACHE FILEPATH "The cross compiler")
set(CMAKE_USER_MAKE_RULES_OVERRIDE "${root}/cmake/release_flags.cmake")
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or MinSizeRel")
project(limb64_boot LANGUAGES C ASM)

set(BOOT_KEY "" CACHE FILEPATH "The header that `limb64 pubkey --output NAME.h` wrote")
set(BOOT_SECOND_KEY "" CACHE FILEPATH "The same for a key of ML-DSA that must sign too")
set(BOOT_PRODUCT "" CACHE STRING "The product that an image must name")
set(BOOT_MIN_VERSION 0 CACHE STRING "The oldest version of an image that may start")
set(BOOT_MIN_VERSION_SOURCE "${PROJECT_SOURCE_DIR}/no_counter.c" CACHE FILEPATH
    "The C file that defines board_min_version")
set(BOOT_BOARDS virt raspi3 raspi4 CACHE STRING "The boards to build the stage for")
include(pinned.cmake)

foreach(switch ${LIMB64_SWITCHES})
  set(on OFF)
  if(switch IN_LIST needed)
    set(on ON)
  endif()
  set(LIMB64_WITH_${switch} ${on} CACHE BOOL "Follows from the keys" FORCE)
endforeach()
set(LIMB64_KUMMER_TABLE_KB 0 CACHE STRING "The most KB for the fixed-base table")
set(LIMB64_ECC_TABLE_KB 0 CACHE STRING "The same for P-256 and P-384")
set(LIMB64_FIXED_STRATEGY karatsuba-comba CACHE STRING "The one strategy to build")
string(APPEND CMAKE_C_FLAGS " -mgeneral-regs-only")
add_subdirectory("${root}" limb64 EXCLUDE_FROM_ALL)

include("${root}/boards/bare-metal/image.cmake")
add_library(boot_loader STATIC loader.c "${PROJECT_BINARY_DIR}/pinned.c")
limb64_configure_firmware(boot_loader)
target_link_libraries(boot_loader PUBLIC limb64)

set(stack_size 16384)
if(LIMB64_WITH_MLDSA)
  set(stack_size 40960)
endif()
foreach(board ${BOOT_BOARDS})
  limb64_add_image(boot_${board} ${board} STACK_SIZE ${stack_size} stage.c
                   "${BOOT_MIN_VERSION_SOURCE}")
  target_link_libraries(boot_${board} PRIVATE boot_loader)
  if(board STREQUAL virt)
    limb64_add_image(hello_${board} ${board} LOAD_ADDRESS 0x41000000 hello.c)
  elseif(board MATCHES "^raspi")
    limb64_add_image(hello_${board} ${board} LOAD_ADDRESS 0x200000 hello.c)
  endif()
endforeach()
