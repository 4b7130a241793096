# The executor on POSIX threads. The flag does for every system that has them, and spares a
# package's user the search for Threads.
add_library(limb64_threads STATIC threads.c)
add_library(limb64::threads ALIAS limb64_threads)
limb64_configure(limb64_threads)
set_target_properties(limb64_threads PROPERTIES EXPORT_NAME threads POSITION_INDEPENDENT_CODE ON)
target_include_directories(limb64_threads PUBLIC ${LIMB64_INCLUDE_DIRECTORIES})
target_link_libraries(limb64_threads PUBLIC -pthread)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_libraries(limb64_threads PUBLIC rt) # clock_gettime, before glibc 2.17
endif()
set_property(GLOBAL APPEND PROPERTY LIMB64_TOOL_LIBRARIES limb64_threads)
if(LIMB64_INSTALL)
  install(TARGETS limb64_threads EXPORT limb64 ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}")
endif()
