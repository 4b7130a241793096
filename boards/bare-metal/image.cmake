# limb64_add_image(<target> <load address> <source>...): bin/<target>.elf, made of the sources, the
# library and the files of this folder. It links nothing else, not even libgcc.
function(limb64_add_image target address)
  set(board "${limb64_SOURCE_DIR}/boards/bare-metal")
  add_executable(${target} ${ARGN} "${board}/start.S" "${board}/memory.c" "${board}/semihosting.c")
  limb64_configure(${target})
  set_target_properties(${target} PROPERTIES SUFFIX .elf LINK_DEPENDS "${board}/image.ld"
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  target_link_libraries(${target} PRIVATE limb64 -nostdlib -static -Wl,--gc-sections
    -Wl,--build-id=none -Wl,--defsym=load_address=${address} "-T\"${board}/image.ld\"")
endfunction()
