# macOS on Apple silicon, with Xcode's compiler. It also builds on an Intel Mac.
if(NOT CMAKE_HOST_APPLE)
  message(FATAL_ERROR "The preset apple-m1 needs a Mac with Xcode's command line tools, and this "
          "is ${CMAKE_HOST_SYSTEM_NAME}. For Linux on an M1, use the preset native or aarch64.")
endif()
execute_process(COMMAND xcrun --find clang RESULT_VARIABLE limb64_no_xcode OUTPUT_QUIET ERROR_QUIET)
if(limb64_no_xcode)
  message(FATAL_ERROR "Xcode's command line tools are missing. Run `xcode-select --install`.")
endif()

set(CMAKE_OSX_ARCHITECTURES arm64 CACHE STRING "The architecture to build for")
set(CMAKE_OSX_DEPLOYMENT_TARGET 11.0 CACHE STRING "The oldest macOS to run on")
