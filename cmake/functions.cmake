# What the CMakeLists.txt files use to declare their targets.

# Lists the files that match the patterns. Both are relative to the current folder, whose own path
# may hold any character. From CMake 3.12, a build notices a new file.
function(limb64_glob result)
  set(rescan "")
  if(NOT CMAKE_VERSION VERSION_LESS 3.12)
    set(rescan CONFIGURE_DEPENDS)
  endif()
  string(REGEX REPLACE "[[*?]" "[\\0]" folder "${CMAKE_CURRENT_SOURCE_DIR}")
  set(all "")
  foreach(pattern ${ARGN})
    file(GLOB files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${rescan} "${folder}/${pattern}")
    list(APPEND all ${files})
  endforeach()
  set(${result} ${all} PARENT_SCOPE)
endfunction()

# Gives a target of ours our flags, and includes from the root ("core/field/fp.h") ahead of a parent
# project's. It is never a unity build, since our files share the names of their static functions.
function(limb64_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS ON CXX_STANDARD 14
                        UNITY_BUILD OFF)
  target_compile_options(${target} PRIVATE ${LIMB64_FLAGS} ${LIMB64_OWN_FLAGS})
  target_include_directories(${target} BEFORE PRIVATE "${limb64_SOURCE_DIR}"
                             "${limb64_SOURCE_DIR}/sdk/include" "${limb64_BINARY_DIR}/include")
  if(NOT LIMB64_TOP_LEVEL) # a parent's linters are for its own code
    set_target_properties(${target} PROPERTIES C_CLANG_TIDY "" C_CPPCHECK "" C_CPPLINT ""
                          C_INCLUDE_WHAT_YOU_USE "")
  endif()
  # Android 15 may use pages of 16 KB, and cannot load what was linked for smaller ones.
  if(CMAKE_SYSTEM_NAME STREQUAL "Android")
    set_property(TARGET ${target} APPEND_STRING PROPERTY LINK_FLAGS " -Wl,-z,max-page-size=16384")
  endif()
endfunction()

# limb64_add_library(<target> <source>...): code that programs share. Every C test may call it.
function(limb64_add_library target)
  add_library(${target} STATIC ${ARGN})
  limb64_configure(${target})
  target_link_libraries(${target} PUBLIC limb64)
  set_property(GLOBAL APPEND PROPERTY LIMB64_TOOL_LIBRARIES ${target})
endfunction()

set(LIMB64_STATIC_FLAG "")
if(LIMB64_STATIC_PROGRAMS AND CMAKE_SYSTEM_NAME STREQUAL "Linux"
   AND NOT LIMB64_GIVEN_FLAGS MATCHES "-fsanitize=")
  set(LIMB64_STATIC_FLAG -static)
endif()

# limb64_add_program(<target> [DYNAMIC] <source>...): a program in bin/ of the build folder. On
# Linux it is static, so that it runs on any board, unless it needs a shared library (DYNAMIC), as
# a sanitizer does.
function(limb64_add_program target)
  cmake_parse_arguments(PARSE_ARGV 1 arg DYNAMIC "" "")
  add_executable(${target} ${arg_UNPARSED_ARGUMENTS})
  limb64_configure(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  target_link_libraries(${target} PRIVATE limb64)
  if(APPLE)
    target_link_libraries(${target} PRIVATE -Wl,-dead_strip)
  else()
    target_link_libraries(${target} PRIVATE -Wl,--gc-sections)
  endif()
  if(NOT arg_DYNAMIC)
    target_link_libraries(${target} PRIVATE ${LIMB64_STATIC_FLAG})
  endif()
endfunction()

# limb64_add_test(<name> <command> <argument>...): runs from the root of the source tree, with
#   LIMB64_RUN      a program that runs its arguments as a program of this build, under QEMU if need be
#   LIMB64_COMMAND  the limb64 command of this build
#   LIMB64_BUILD    the build folder
# in the environment. A command that names a target is run that way. Exit status 77 means skipped.
function(limb64_add_test name command)
  if(NOT LIMB64_TESTING)
    return()
  endif()
  if(TARGET "${command}")
    set(command "${LIMB64_RUN}" "$<TARGET_FILE:${command}>")
  endif()
  add_test(NAME ${name} COMMAND ${command} ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set(environment
    "LIMB64_RUN=${LIMB64_RUN}"
    "LIMB64_COMMAND=${PROJECT_BINARY_DIR}/bin/limb64"
    "LIMB64_BUILD=${PROJECT_BINARY_DIR}")
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
endfunction()
