# Gives a target the library's flags and includes, in a parent project too.
function(limb64_configure_firmware target)
  get_directory_property(flags DIRECTORY "${limb64_SOURCE_DIR}" DEFINITION LIMB64_FLAGS)
  set_target_properties(${target} PROPERTIES C_STANDARD 11)
  target_compile_options(${target} PRIVATE ${flags})
  target_include_directories(${target} PRIVATE "${limb64_SOURCE_DIR}")
endfunction()

# Makes an object library of the named files of this folder, once.
function(limb64_add_board_objects target)
  if(TARGET ${target})
    return()
  endif()
  add_library(${target} OBJECT "")
  foreach(file ${ARGN})
    target_sources(${target} PRIVATE "${limb64_SOURCE_DIR}/boards/bare-metal/${file}")
  endforeach()
  foreach(flags LIMB64_FLAGS LIMB64_OWN_FLAGS)
    get_directory_property(${flags} DIRECTORY "${limb64_SOURCE_DIR}" DEFINITION ${flags})
  endforeach()
  limb64_configure(${target})
endfunction()

# limb64_add_image(<target> <board> [LOAD_ADDRESS <address>] [STACK_SIZE <bytes>]
#                  [BOOT_CORE <affinity>] <source>...)
#
# Makes bin/<target>.elf of the sources, the library and the files of this folder, and its raw bytes
# as bin/<target>.img. It links nothing else, not even libgcc. The board is virt, raspi3 or raspi4;
# or a load address, for any other board under a debugger with semihosting. BOOT_CORE is the core
# that runs an image which is entered at EL3, as the low 24 bits of its MPIDR_EL1; by default 0.
function(limb64_add_image target board)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "LOAD_ADDRESS;STACK_SIZE;BOOT_CORE" "")
  set(folder "${limb64_SOURCE_DIR}/boards/bare-metal")
  set(scripts "${folder}/${board}.ld" "${folder}/image.ld")
  if(board MATCHES "^[0-9]")
    set(arg_LOAD_ADDRESS ${board})
    set(board semihosting)
    list(REMOVE_AT scripts 0)
  elseif(NOT EXISTS "${folder}/${board}.ld")
    message(FATAL_ERROR "limb64_add_image: unknown board \"${board}\". "
                        "Choose virt, raspi3 or raspi4.")
  endif()

  limb64_add_board_objects(limb64_board start.S caches.S memory.c runtime.c)
  limb64_add_board_objects(limb64_board_${board} ${board}.c)

  add_executable(${target} ${arg_UNPARSED_ARGUMENTS} $<TARGET_OBJECTS:limb64_board>
                 $<TARGET_OBJECTS:limb64_board_${board}>)
  limb64_configure_firmware(${target})
  set_target_properties(${target} PROPERTIES SUFFIX .elf LINK_DEPENDS "${scripts}"
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  target_link_libraries(${target} PRIVATE limb64 -nostdlib -static -Wl,--gc-sections
                        -Wl,--build-id=none)
  if(LIMB64_WITH_MLDSA_SIGN AND NOT DEFINED arg_STACK_SIZE)
    set(arg_STACK_SIZE 196608) # image.ld's default cannot hold the self-test of ML-DSA's signer
  endif()
  foreach(symbol load_address stack_size boot_core)
    string(TOUPPER ${symbol} name)
    if(DEFINED arg_${name})
      target_link_libraries(${target} PRIVATE -Wl,--defsym=${symbol}=${arg_${name}})
    endif()
  endforeach()
  foreach(script ${scripts})
    target_link_libraries(${target} PRIVATE "-T\"${script}\"")
  endforeach()
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM COMMAND "${CMAKE_OBJCOPY}" -O binary
                     "$<TARGET_FILE:${target}>" "${PROJECT_BINARY_DIR}/bin/${target}.img")
endfunction()
