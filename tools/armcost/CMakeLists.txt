# The script `armcost` compiles the plugin for the host. This only holds it to our warnings.
if(LIMB64_TESTING AND NOT CMAKE_CROSSCOMPILING)
  add_library(armcost_plugin OBJECT cores.c decode.c plugin.c)
  limb64_configure(armcost_plugin)
endif()
