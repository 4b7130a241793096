# Everything but main.c is a library, so that tests and fuzzers can call it.
limb64_glob(sources *.c)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.c")
limb64_add_library(limb64_cli ${sources})
target_link_libraries(limb64_cli PUBLIC limb64_workloads)
target_compile_definitions(limb64_cli PRIVATE _GNU_SOURCE)

limb64_add_program(limb64_command main.c)
set_target_properties(limb64_command PROPERTIES OUTPUT_NAME limb64)
target_link_libraries(limb64_command PRIVATE limb64_cli)
if(LIMB64_INSTALL)
  install(TARGETS limb64_command RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")
endif()
