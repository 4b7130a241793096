# Release builds default to -O2, the level at which the code is tuned, in place of CMake's -O3.
foreach(language C CXX ASM)
  string(REPLACE "-O3" "-O2" CMAKE_${language}_FLAGS_RELEASE_INIT
         "${CMAKE_${language}_FLAGS_RELEASE_INIT}")
endforeach()
