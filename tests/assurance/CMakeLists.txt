# The program behind the stages constant-time and assembly. LIMB64_ASSURANCE=ON changes the library
# (see declassify.h), so such a build is for these checks alone.
find_program(LIMB64_PYTHON python3)
target_compile_options(limb64 PRIVATE
  "$<$<COMPILE_LANGUAGE:C>:-include${CMAKE_CURRENT_SOURCE_DIR}/declassify.h>")

add_library(limb64_planted STATIC planted/planted_${LIMB64_ARCH}.S)
limb64_configure(limb64_planted)
target_link_libraries(limb64_planted PRIVATE limb64)

add_custom_command(OUTPUT spies.inc spies.options
  COMMAND "${LIMB64_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/list_symbols.py"
          "$<TARGET_FILE:limb64>" "$<TARGET_FILE:limb64_planted>"
  DEPENDS limb64 limb64_planted list_symbols.py)
set_source_files_properties(spy_${LIMB64_ARCH}.S PROPERTIES
  OBJECT_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/spies.inc")

limb64_add_program(assure
  main.c conventions.c kernels.c multiplies.c planted/planted_leaks.c secrets.c spy_${LIMB64_ARCH}.S)
target_include_directories(assure PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(assure PRIVATE limb64_workloads limb64_planted
  "-Wl,@${CMAKE_CURRENT_BINARY_DIR}/spies.options" "-Wl,-T,${CMAKE_CURRENT_SOURCE_DIR}/library.ld")

# The command's code for secrets as text, for the stage constant-time.
if(LIMB64_HAVE_MBEDTLS)
  set(cli "${PROJECT_SOURCE_DIR}/tools/cli")
  limb64_add_program(assure-key-text key_text.c "${cli}/io/source.c" "${cli}/io/text.c"
    "${cli}/key_files/blob.c" "${cli}/key_files/pem.c" "${cli}/key_files/record.c")
  target_compile_definitions(assure-key-text PRIVATE calloc=arena_calloc free=arena_free)
  target_link_libraries(assure-key-text PRIVATE limb64_command_libraries)
endif()
