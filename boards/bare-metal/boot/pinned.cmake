# Checks the BOOT_ options, and writes pinned.c from them. It leaves in `needed` the library's
# switches that the keys call for.
include("${root}/cmake/declared/names.cmake")
set(needed IMAGE)
set(key_arrays "")
set(key_members "")

# Pins the key of the header that `option` names, as the policy's members that start with `prefix`.
# Only its scheme and bytes are taken, so two headers may use the same names.
function(pin_key option prefix)
  get_filename_component(path "${${option}}" ABSOLUTE)
  set(text "")
  if(${option} AND EXISTS "${path}" AND NOT IS_DIRECTORY "${path}")
    file(READ "${path}" text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  endif()
  string(REGEX MATCH "_SCHEME (LIMB64_[A-Z0-9_]+).*\\] = ({[^}]*})" found "${text}")
  set(scheme "${CMAKE_MATCH_1}")
  if(NOT found OR NOT DEFINED LIMB64_SWITCHES_FOR_${scheme})
    message(FATAL_ERROR "${option} is \"${${option}}\", which is not the C header of a signing "
                        "key. Write one with `limb64 pubkey release.pub --output boot_key.h`.")
  endif()
  string(APPEND key_arrays "static const unsigned char ${prefix}key[] = ${CMAKE_MATCH_2};\n")
  string(APPEND key_members "    .${prefix}scheme = ${scheme},\n"
         "    .${prefix}key = ${prefix}key,\n" "    .${prefix}key_len = sizeof ${prefix}key,\n")
  set(key_arrays "${key_arrays}" PARENT_SCOPE)
  set(key_members "${key_members}" PARENT_SCOPE)
  set(needed ${needed} ${LIMB64_SWITCHES_FOR_${scheme}} PARENT_SCOPE)
  set(${prefix}scheme ${scheme} PARENT_SCOPE)
endfunction()

pin_key(BOOT_KEY "")
if(NOT BOOT_SECOND_KEY STREQUAL "")
  pin_key(BOOT_SECOND_KEY second_)
  if(scheme MATCHES MLDSA OR NOT second_scheme MATCHES MLDSA)
    message(FATAL_ERROR "Of two keys, BOOT_SECOND_KEY must be of ML-DSA and BOOT_KEY of another "
                        "scheme. They are of ${second_scheme} and ${scheme}.")
  endif()
endif()

string(LENGTH "${BOOT_PRODUCT}" length)
if(NOT BOOT_PRODUCT MATCHES "^[ -~]*$" OR length GREATER 63)
  message(FATAL_ERROR "BOOT_PRODUCT is \"${BOOT_PRODUCT}\". "
                      "Give at most 63 printable ASCII characters.")
endif()
string(REGEX REPLACE "([\\\"?])" "\\\\\\1" product "${BOOT_PRODUCT}")

# C would read a leading 0 as octal, and cut a longer number short with only a warning.
set(number "(0|[1-9][0-9]*)")
string(REGEX REPLACE "^([0-9]+)$" "\\1.0.0" version "${BOOT_MIN_VERSION}")
string(REGEX MATCH "^${number}\\.${number}\\.${number}$" found "${version}")
set(major "${CMAKE_MATCH_1}")
set(minor "${CMAKE_MATCH_2}")
set(patch "${CMAKE_MATCH_3}")
string(LENGTH "${major}" digits)
if(NOT found OR digits GREATER 19 OR minor GREATER 4294967295 OR patch GREATER 4294967295)
  message(FATAL_ERROR "BOOT_MIN_VERSION is \"${BOOT_MIN_VERSION}\". Give a number of at most 19 "
                      "digits, or a version such as 1.2.3 whose last two parts are below 2^32. "
                      "Leave out leading zeros.")
endif()

configure_file(pinned.c.in pinned.c @ONLY)
