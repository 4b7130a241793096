# Each example is a program, and a test that passes if it exits with 0.
limb64_glob(examples *.c)
foreach(example ${examples})
  get_filename_component(name "${example}" NAME_WE)
  limb64_add_program(example_${name} "${example}")
  target_link_libraries(example_${name} PRIVATE limb64_threads)
  limb64_add_test(example_${name} example_${name})
endforeach()
