# find_package(limb64) defines limb64::limb64, and limb64::shared and limb64::threads if they were
# built.
include("${CMAKE_CURRENT_LIST_DIR}/limb64-targets.cmake")
