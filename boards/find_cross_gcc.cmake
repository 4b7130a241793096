# limb64_find_cross_gcc(<prefix>...): takes the first <prefix>gcc on PATH as the C compiler, unless
# CMAKE_C_COMPILER names one already, and the g++ beside it as the C++ compiler.
function(limb64_find_cross_gcc)
  if(NOT CMAKE_C_COMPILER)
    string(REPLACE ";" "gcc;" names "${ARGN}gcc")
    find_program(CMAKE_C_COMPILER NAMES ${names})
  endif()
  if(NOT CMAKE_C_COMPILER)
    string(REPLACE ";" " or " names "${names}")
    message(FATAL_ERROR "No cross compiler: there is no ${names} on PATH. Install Debian's "
            "gcc-aarch64-linux-gnu and libc6-dev-arm64-cross, or add the bin folder of the Arm GNU "
            "Toolchain to PATH.")
  endif()
  if(NOT CMAKE_CXX_COMPILER AND CMAKE_C_COMPILER MATCHES "^(.*)gcc(-[0-9]+)?$")
    find_program(CMAKE_CXX_COMPILER "${CMAKE_MATCH_1}g++${CMAKE_MATCH_2}")
  endif()
endfunction()
