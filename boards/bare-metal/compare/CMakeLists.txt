# The strategy comparison without an operating system. It is built only by name, such as
# `--target compare_raspi3`. A quick one has only the quick workloads and fewer samples.
include("${PROJECT_SOURCE_DIR}/boards/bare-metal/image.cmake")
add_subdirectory("${PROJECT_SOURCE_DIR}/tools/workloads" workloads)
target_include_directories(limb64_workloads SYSTEM PUBLIC libc)
target_sources(limb64_workloads PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/libc/string.c"
               "${PROJECT_SOURCE_DIR}/tools/cli/results/uses.c")

foreach(board virt raspi3 raspi4)
  foreach(program compare_${board} compare_quick_${board})
    limb64_add_image(${program} ${board} STACK_SIZE 262144 compare.c)
    target_link_libraries(${program} PRIVATE limb64_workloads limb64)
  endforeach()
  target_compile_definitions(compare_quick_${board} PRIVATE COMPARE_QUICK=1)
endforeach()
