# A user's project. It takes limb64 from the source tree LIMB64_SOURCE, or else from an install.
cmake_minimum_required(VERSION 3.10)
project(consumer C)

if(LIMB64_SOURCE)
  add_subdirectory("${LIMB64_SOURCE}" limb64)
else()
  find_package(limb64 0.1 REQUIRED)
endif()

add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE limb64::limb64)

# The archive can go into a shared library too.
add_library(consumer_shared SHARED consumer.c)
target_link_libraries(consumer_shared PRIVATE limb64::limb64)
