find_package(absl REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(aragonite STATIC ${sources})
add_library(aragonite::aragonite ALIAS aragonite)
aragonite_compile_options(aragonite)
target_include_directories(aragonite
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(aragonite
  PUBLIC absl::status absl::statusor
  PRIVATE absl::strings absl::time Threads::Threads)
