limb64_add_program(limb64-bench DYNAMIC bench.cpp wrapper.c)
target_link_libraries(limb64-bench PRIVATE limb64_workloads benchmark::benchmark)

# It fails if nothing matches, a run fails or the strategies disagree. The times are not looked at.
if(LIMB64_WITH_INSECURE_SIKE)
  limb64_add_test(bench limb64-bench "--benchmark_filter=/(mul|fp2-mul)/" --benchmark_min_time=0.001)
endif()
