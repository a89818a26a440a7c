# tools/build-sanitized.sh has the flags that instrument the library, and tools/fuzz.sh runs these.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS fuzzers)
  get_filename_component(target ${source} NAME_WE)
  aragonite_test_program(${target} ${source})
  # Fixed addresses make a run with a fixed seed repeatable: some tables hash pointers.
  target_link_options(${target} PRIVATE -fsanitize=fuzzer -no-pie)
endforeach()
