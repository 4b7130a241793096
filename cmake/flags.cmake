# Sets LIMB64_FLAGS, for all of our code, and LIMB64_LIBRARY_FLAGS, which the library adds.
include(CheckCCompilerFlag)

# Appends `flag` to the list `flags` if the compiler knows it.
function(limb64_append_if_known flags flag)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_QUIET ON)
  string(MAKE_C_IDENTIFIER "LIMB64_KNOWS${flag}" known)
  check_c_compiler_flag(${flag} ${known})
  if(${known})
    set(${flags} ${${flags}} ${flag} PARENT_SCOPE)
  endif()
endfunction()

set(c_flags -Wall -Wextra -Wpedantic -Wshadow -ffunction-sections -fdata-sections)
# An older GCC reports conversions of constants that plainly fit.
if(NOT CMAKE_C_COMPILER_ID STREQUAL "GNU" OR NOT CMAKE_C_COMPILER_VERSION VERSION_LESS 10)
  list(APPEND c_flags -Wconversion)
endif()
set(LIMB64_FLAGS "")
set(LIMB64_LIBRARY_FLAGS "")

if(LIMB64_ARCH STREQUAL "aarch64")
  # A core's name does not tell its extensions: -mcpu=cortex-a72 allows AES, which traps on a Pi 4.
  if(NOT APPLE AND NOT CMAKE_C_FLAGS MATCHES "-m(arch|cpu)=")
    list(APPEND LIMB64_FLAGS -march=armv8-a)
  endif()
  # CMAKE_C_FLAGS does not reach the assembly, which must agree with the C code about NEON.
  if(NOT LIMB64_HAS_NEON)
    list(APPEND LIMB64_FLAGS "$<$<COMPILE_LANGUAGE:ASM>:-U__ARM_NEON>")
  endif()
  # Outline atomics need a recent libgcc, and a constructor.
  limb64_append_if_known(c_flags -mno-outline-atomics)
  # Early Cortex-A53s can miscompute a 64-bit madd that follows a memory access. Neither Debian's
  # GCC nor Clang avoids that by default.
  if(NOT APPLE)
    limb64_append_if_known(c_flags -mfix-cortex-a53-835769)
  endif()
  # macOS enforces neither BTI nor PAC in an arm64 program.
  if(NOT APPLE AND NOT CMAKE_C_FLAGS MATCHES "-mbranch-protection=")
    limb64_append_if_known(c_flags -mbranch-protection=standard)
  endif()
  # With the MMU off, an unaligned access faults.
  if(LIMB64_BARE_METAL)
    list(APPEND c_flags -mstrict-align)
    # Even so, GCC 12 clears 8-byte-aligned memory with 16-byte vector stores. So its C code gets
    # no vector registers, while the assembly keeps them.
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND LIMB64_HAS_NEON)
      list(APPEND c_flags -mgeneral-regs-only -DLIMB64_NEON_IN_ASSEMBLY)
    endif()
  endif()
endif()

if(LIMB64_TUNE)
  limb64_append_if_known(c_flags -mtune=${LIMB64_TUNE})
  if(NOT "-mtune=${LIMB64_TUNE}" IN_LIST c_flags)
    message(WARNING "The compiler does not know -mtune=${LIMB64_TUNE}; building without it.")
  endif()
endif()

if(LIMB64_BARE_METAL)
  list(APPEND c_flags -ffreestanding -fno-stack-protector)
  # Padding takes 3% of an image, and the time goes in the kernels, which align themselves.
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    list(APPEND c_flags -fno-align-functions -fno-align-jumps -fno-align-loops)
  endif()
  if(NOT CMAKE_POSITION_INDEPENDENT_CODE)
    list(APPEND c_flags -fno-pie)
  endif()
endif()

if(LIMB64_WERROR)
  list(APPEND LIMB64_FLAGS -Werror)
endif()

foreach(flag ${c_flags})
  list(APPEND LIMB64_FLAGS "$<$<NOT:$<COMPILE_LANGUAGE:ASM>>:${flag}>")
endforeach()
foreach(flag -fvisibility=hidden -Wvla -Wundef -Wstrict-prototypes)
  list(APPEND LIMB64_LIBRARY_FLAGS "$<$<COMPILE_LANGUAGE:C>:${flag}>")
endforeach()
