# The shared library, limb64::shared, linked from the objects of the static one.

get_target_property(is_pic limb64 POSITION_INDEPENDENT_CODE)
if(LIMB64_BARE_METAL OR NOT is_pic)
  message(FATAL_ERROR "LIMB64_BUILD_SHARED needs an operating system and position-independent code.")
endif()

# A target needs a source of its own.
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/shared.c" CONTENT "#include <limb64/common.h>\n")
add_library(limb64_shared SHARED "${PROJECT_BINARY_DIR}/shared.c")
add_library(limb64::shared ALIAS limb64_shared)
limb64_configure(limb64_shared)
target_include_directories(limb64_shared PUBLIC ${LIMB64_INCLUDE_DIRECTORIES})

# Contexts may grow in a minor release, so the SONAME holds that number too.
set_target_properties(limb64_shared PROPERTIES OUTPUT_NAME limb64 EXPORT_NAME shared
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(APPLE)
  target_link_libraries(limb64_shared PRIVATE -Wl,-all_load limb64)
else()
  # Lazy binding would save registers, secrets and all, below the stack that a call wipes.
  target_link_libraries(limb64_shared PRIVATE -Wl,--whole-archive limb64 -Wl,--no-whole-archive
    -Wl,-z,now -Wl,-z,relro -Wl,-Bsymbolic-functions)
endif()
if(LIMB64_INSTALL)
  install(TARGETS limb64_shared EXPORT limb64 LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
endif()
