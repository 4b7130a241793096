if(LIMB64_ARCH STREQUAL "aarch64" AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND LIMB64_STATIC_PROGRAMS)
  limb64_add_program(limb64-model-runner runner.c)
  target_link_libraries(limb64-model-runner PRIVATE limb64_workloads)
endif()
