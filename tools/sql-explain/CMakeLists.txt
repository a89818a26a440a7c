find_package(nlohmann_json 3.11 REQUIRED)

# All but main(), for the tests and the benchmarks to use too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(sql_explain_parts STATIC ${sources})
aragonite_compile_options(sql_explain_parts)
target_include_directories(sql_explain_parts PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(sql_explain_parts PUBLIC aragonite PRIVATE nlohmann_json::nlohmann_json)

add_executable(sql-explain main.cpp)
aragonite_compile_options(sql-explain)
target_link_libraries(sql-explain PRIVATE sql_explain_parts)
set_target_properties(sql-explain PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(ARAGONITE_STATIC_DEPENDENCIES AND LINUX)
  target_link_options(sql-explain PRIVATE -static-libstdc++ -static-libgcc)
endif()
