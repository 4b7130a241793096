# Stands in for Xcode or the NDK: plain Clang with no system headers, which can compile and
# assemble the library for CLANG_TARGET but link nothing.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CLANG_TARGET)
if(CLANG_TARGET MATCHES "apple")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_SYSTEM_VERSION 20.0)
  set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-14)
else()
  set(CMAKE_SYSTEM_NAME Android)
  set(CMAKE_SYSTEM_VERSION 1) # as in the NDK's file, this turns off CMake's own search for an NDK
endif()
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(CMAKE_C_COMPILER clang-14)
foreach(language C ASM)
  set(CMAKE_${language}_COMPILER_TARGET ${CLANG_TARGET})
  set(CMAKE_${language}_FLAGS_INIT -nostdlibinc)
endforeach()
