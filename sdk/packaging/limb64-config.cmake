# find_package(limb64) defines the target limb64::limb64.
include("${CMAKE_CURRENT_LIST_DIR}/limb64-targets.cmake")
