# What a user can switch. docs/building.md describes each option.

set(hosted ON)
if(LIMB64_BARE_METAL)
  set(hosted OFF)
endif()
set(standalone OFF)
if(LIMB64_TOP_LEVEL AND hosted)
  set(standalone ON)
endif()

function(limb64_set_if result)
  set(${result} OFF PARENT_SCOPE)
  if(${ARGN})
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()

# Hides the switch's cached value, so that it comes back when the condition holds again.
function(limb64_off_unless switch)
  if(${switch} AND NOT (${ARGN}))
    set(${switch} OFF PARENT_SCOPE)
    set(limb64_changed ON PARENT_SCOPE)
  endif()
endfunction()

function(limb64_require_a_set scheme)
  foreach(set ${ARGN})
    if(LIMB64_WITH_${set} OR NOT LIMB64_WITH_${scheme})
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "LIMB64_WITH_${scheme} is on, but all of its parameter sets are off. "
                      "Switch one of them on, or pass -DLIMB64_WITH_${scheme}=OFF.")
endfunction()

function(limb64_number_option name description default)
  set(${name} ${default} CACHE STRING "${description}")
  if(NOT "${${name}}" MATCHES "^(0|[1-9][0-9]?[0-9]?[0-9]?)$")
    message(FATAL_ERROR "${name} is \"${${name}}\". Give a number from 0 to 9999.")
  endif()
endfunction()

include(cmake/declared/switches.cmake)

set(LIMB64_FIXED_STRATEGY "" CACHE STRING "The one strategy to build; empty to choose at run time")
set(LIMB64_STRATEGY_HEADER "" CACHE FILEPATH "A header that `limb64 compare --save` wrote")
set(LIMB64_DETECTION auto CACHE STRING "How the core is found: auto, el1 or none")
set(LIMB64_DETECTION_FILE "" CACHE FILEPATH "A C file that defines limb64_cpu_detect instead")
set(LIMB64_TUNE "" CACHE STRING "The core that the C code is scheduled for, as -mtune names it")

option(LIMB64_BUILD_PROGRAMS "Build the limb64 command and the examples" ${standalone})
option(LIMB64_BUILD_BENCHMARKS "Build the benchmarks too, if Google Benchmark is found" ON)
option(LIMB64_STATIC_PROGRAMS "On Linux, link the command and the examples statically" ON)
option(LIMB64_USE_JANSSON "Link Jansson into the command, if it is found" ON)
option(LIMB64_USE_MBEDTLS "Link Mbed TLS into the command, if it is found" ON)
set(shared OFF)
if(standalone AND BUILD_SHARED_LIBS)
  set(shared ON)
endif()
option(LIMB64_BUILD_SHARED "Build a shared library beside the static one" ${shared})
option(LIMB64_BUILD_PRELOAD "Build the library that hooks a shared Mbed TLS by LD_PRELOAD" OFF)
option(LIMB64_INSTALL "Add install rules" ${LIMB64_TOP_LEVEL})
# A parent project's debug build is for finding faults in its own code.
limb64_set_if(debugging LIMB64_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL "Debug")
option(LIMB64_CHECK_BOUNDS "Assert the bounds of the kernels' operands; slow" ${debugging})
option(LIMB64_WERROR "Treat warnings as errors" OFF)
option(LIMB64_REQUIRE_PACKAGES "Fail if a package for the tests or benchmarks is missing" OFF)

# The executor on POSIX threads is built wherever their header is.
set(LIMB64_THREADS OFF)
if(hosted)
  limb64_target_satisfies(LIMB64_THREADS "__has_include(<pthread.h>)")
endif()

# A parent project's BUILD_TESTING is about its own tests.
set(LIMB64_TESTING OFF)
if(LIMB64_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests, if their packages are found" ON)
  set(LIMB64_TESTING ${BUILD_TESTING})
endif()
