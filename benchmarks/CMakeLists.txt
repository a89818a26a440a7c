find_package(benchmark QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "Google Benchmark is missing, so the benchmarks are not built")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(stage_benchmark ${sources})
aragonite_compile_options(stage_benchmark)
target_include_directories(stage_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_compile_definitions(stage_benchmark PRIVATE
  ARAGONITE_EXAMPLE_DIR="${PROJECT_SOURCE_DIR}/docs/example")
target_link_libraries(stage_benchmark PRIVATE sql_explain_parts benchmark::benchmark)

# Fails if a query of the example is refused. It checks no time.
add_test(NAME benchmarks COMMAND stage_benchmark --benchmark_min_time=0.001)
