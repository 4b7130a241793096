# The library and the command need only a C compiler and CMake 3.10. See docs/building.md.
cmake_minimum_required(VERSION 3.10...3.25)

set(LIMB64_TOP_LEVEL OFF)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(LIMB64_TOP_LEVEL ON)
  set(CMAKE_USER_MAKE_RULES_OVERRIDE "${CMAKE_CURRENT_SOURCE_DIR}/cmake/release_flags.cmake")
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo, MinSizeRel or Debug" FORCE)
  endif()
  set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where the library is installed, below the prefix")
endif()

project(limb64 VERSION 0.1.0 DESCRIPTION "Public-key cryptography for 64-bit Arm" LANGUAGES C ASM)

include(GNUInstallDirs)
include(cmake/target.cmake)
include(cmake/options.cmake)
include(cmake/fixed_strategy.cmake)
include(cmake/flags.cmake)
include(cmake/functions.cmake)
include(cmake/packages.cmake)

configure_file(sdk/include/limb64/config.h.in include/limb64/config.h)

# Every source is compiled in every configuration: the preprocessor leaves out what is switched off.
limb64_glob(sources core/*.c kem/*.c kummer/*.c pairing/*.c sdk/*.c asm/${LIMB64_ARCH}/*.S)
add_library(limb64 STATIC ${sources})
add_library(limb64::limb64 ALIAS limb64)
limb64_configure(limb64)
target_compile_options(limb64 PRIVATE ${LIMB64_LIBRARY_FLAGS})
target_include_directories(limb64 PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/sdk/include>"
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
if(NOT LIMB64_BARE_METAL AND NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set_target_properties(limb64 PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
include(cmake/detection.cmake)

if(LIMB64_TESTING)
  enable_testing()
endif()
if(LIMB64_BUILD_PROGRAMS)
  add_subdirectory(tools)
  add_subdirectory(sdk/examples)
endif()
if(LIMB64_TESTING AND LIMB64_BARE_METAL)
  add_subdirectory(tests/bare_metal)
elseif(LIMB64_TESTING)
  add_subdirectory(tests)
endif()
if(LIMB64_ASSURANCE)
  add_subdirectory(tests/assurance)
endif()
if(LIMB64_INSTALL)
  install(TARGETS limb64 EXPORT limb64 ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  add_subdirectory(sdk/packaging)
endif()
