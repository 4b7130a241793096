# The command. Its folders are a library, so that tests and fuzzers can call it.
#   measure    compare, selftest, timing and scale
#   machine    info; the machine, its counters and its sensors
#   report     report; several boards' results as one table or page
#   results    what a comparison found, its verdicts, and its forms as text, JSON, CSV and profile
#   keys       keygen, pubkey, encaps and decaps
#   signing    sign, verify and aggregate
#   key_files  the forms of a key: text, PEM and DER
#   io         options, messages, and reading and replacing files
limb64_glob(sources */*.c)
if(NOT LIMB64_HAVE_MBEDTLS)
  list(FILTER sources EXCLUDE REGEX "^(keys|key_files|signing)/")
endif()
if(NOT LIMB64_HAVE_JANSSON)
  list(REMOVE_ITEM sources results/results_read_json.c)
endif()
limb64_add_library(limb64_cli ${sources})
target_link_libraries(limb64_cli PUBLIC limb64_workloads limb64_threads limb64_command_libraries m)
target_compile_definitions(limb64_cli PRIVATE _GNU_SOURCE)

limb64_add_program(limb64_command main.c)
set_target_properties(limb64_command PROPERTIES OUTPUT_NAME limb64)
target_link_libraries(limb64_command PRIVATE limb64_cli)
if(LIMB64_INSTALL)
  install(TARGETS limb64_command RUNTIME DESTINATION "${CMAKE_INSTALL_BINDIR}")
  install(FILES "${PROJECT_SOURCE_DIR}/docs/limb64.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()

# The command with faults planted, for the tests. It needs the linker's --wrap.
if(LIMB64_TESTING AND NOT APPLE)
  limb64_add_program(limb64_faulty main.c "${PROJECT_SOURCE_DIR}/tests/cli/planted_fault.c"
                     "${PROJECT_SOURCE_DIR}/tests/cli/planted_system.c")
  set_target_properties(limb64_faulty PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(limb64_faulty PRIVATE limb64_cli
    -Wl,--wrap=workload_prepare -Wl,--wrap=limb64_self_test -Wl,--wrap=limb64_choice_unrunnable
    -Wl,--wrap=access -Wl,--wrap=link -Wl,--wrap=fsync -Wl,--wrap=system_random)
endif()
