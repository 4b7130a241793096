# What a user can switch. docs/building.md describes each option.

set(hosted ON)
if(LIMB64_BARE_METAL)
  set(hosted OFF)
endif()
set(standalone OFF)
if(LIMB64_TOP_LEVEL AND hosted)
  set(standalone ON)
endif()

# Declares LIMB64_WITH_<scheme>, and LIMB64_WITH_<scheme>_<set> for each further argument.
# A set is built only if its scheme is too.
function(limb64_scheme scheme description default)
  set(switch LIMB64_WITH_${scheme})
  option(${switch} "Build ${description}" ${default})
  set(any_set OFF)
  foreach(set ${ARGN})
    option(${switch}_${set} "Build the parameter set ${set}, if ${switch} is on" ON)
    if(NOT ${switch})
      set(${switch}_${set} OFF PARENT_SCOPE)
    elseif(${switch}_${set})
      set(any_set ON)
    endif()
  endforeach()
  if(${switch} AND ARGN AND NOT any_set)
    message(FATAL_ERROR "${switch} is on, but all of its parameter sets are off. "
                        "Switch one of them on, or pass -D${switch}=OFF.")
  endif()
endfunction()

limb64_scheme(INSECURE_SIKE "SIKE, which is broken" ${hosted} P434 P503 P610 P751)
limb64_scheme(PAIRING "pairings and their groups" ON BLS12_381 ALT_BN128 FP254BNB)

# Each field, and whether a scheme needs it, as in core/build.h.
set(LIMB64_FIELDS "")
macro(limb64_fields scheme)
  foreach(field ${ARGN})
    list(APPEND LIMB64_FIELDS ${field})
    set(LIMB64_FIELD_ON_${field} ${LIMB64_WITH_${scheme}_${field}})
  endforeach()
endmacro()
limb64_fields(INSECURE_SIKE P434 P503 P610 P751)
limb64_fields(PAIRING BLS12_381 ALT_BN128 FP254BNB)

set(LIMB64_FIXED_STRATEGY "" CACHE STRING "The one strategy to build; empty to choose at run time")
set(LIMB64_STRATEGY_HEADER "" CACHE FILEPATH "A header that `limb64 compare --save` wrote")
set(LIMB64_DETECTION auto CACHE STRING "How the core is found: auto, el1 or none")
set(LIMB64_DETECTION_FILE "" CACHE FILEPATH "A C file that defines limb64_cpu_detect instead")
set(LIMB64_TUNE "" CACHE STRING "The core that the C code is scheduled for, as -mtune names it")

option(LIMB64_BUILD_PROGRAMS "Build the limb64 command and the examples" ${standalone})
option(LIMB64_BUILD_BENCHMARKS "Build the benchmarks too, if Google Benchmark is found" ON)
option(LIMB64_STATIC_PROGRAMS "On Linux, link the command and the examples statically" ON)
option(LIMB64_INSTALL "Add install rules" ${LIMB64_TOP_LEVEL})
option(LIMB64_WERROR "Treat warnings as errors" OFF)
option(LIMB64_REQUIRE_PACKAGES "Fail if a package for the tests or benchmarks is missing" OFF)

# A parent project's BUILD_TESTING is about its own tests.
set(LIMB64_TESTING OFF)
if(LIMB64_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests, if their packages are found" ON)
  set(LIMB64_TESTING ${BUILD_TESTING})
endif()
