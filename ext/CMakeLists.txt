cmake_minimum_required(VERSION 3.19)
project(boggle LANGUAGES C)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)

option(CHECKED "Build with bounds checks and AddressSanitizer" OFF)

set(directives "wraparound=False,cdivision=True,initializedcheck=False,auto_pickle=False")
set(flags -fwrapv -fno-strict-aliasing) # the build type, Release by default, adds -O3
if(CHECKED)
  string(APPEND directives ",boundscheck=True")
  list(APPEND flags -g1 -O1 -UNDEBUG -fsanitize=address -Werror=shift-count-overflow)
else()
  string(APPEND directives ",boundscheck=False")
endif()

# boggle/kernels/__init__.py checks that the processor has each of these before it loads a build.
set(builds portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND builds avx2 avx512)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt -mlzcnt)
  set(avx512_flags ${avx2_flags} -mavx512f -mavx512bw -mavx512vl)
endif()

# Cython takes a module's name from its folder, so the sources are copied into a package.
set(package ${CMAKE_CURRENT_BINARY_DIR}/boggle/kernels)
file(GLOB sources CONFIGURE_DEPENDS *.pyx *.pxd)
foreach(source ${sources})
  get_filename_component(name ${source} NAME)
  configure_file(${source} ${package}/${name} COPYONLY)
endforeach()
file(TOUCH ${package}/__init__.py ${package}/../__init__.py)
file(GLOB declarations ${package}/*.pxd)

function(translate module)
  add_custom_command(
    OUTPUT ${module}.c
    DEPENDS ${package}/${module}.pyx ${declarations}
    COMMAND Python::Interpreter -m cython -3 -X ${directives} ${package}/${module}.pyx -o ${module}.c)
  add_custom_target(${module}_source DEPENDS ${module}.c)
endfunction()

function(compile module build folder)
  python_add_library(${module}_${build} MODULE WITH_SOABI ${module}.c)
  add_dependencies(${module}_${build} ${module}_source)
  set_target_properties(${module}_${build} PROPERTIES OUTPUT_NAME ${module}
                        LIBRARY_OUTPUT_DIRECTORY ${build})
  target_include_directories(${module}_${build} PRIVATE .)
  target_compile_options(${module}_${build} PRIVATE ${flags} ${${build}_flags})
  install(TARGETS ${module}_${build} DESTINATION ${folder})
endfunction()

# These gain nothing from newer instructions.
foreach(module limits trie walker climb demands paths)
  translate(${module})
  compile(${module} portable boggle/kernels)
endforeach()

foreach(module scorer finder anagrams class_walker terms search)
  translate(${module})
  foreach(build ${builds})
    compile(${module} ${build} boggle/kernels/${build})
  endforeach()
endforeach()
foreach(build ${builds})
  install(FILES ${package}/__init__.py DESTINATION boggle/kernels/${build})
endforeach()

install(FILES ../profiles/plugin.py DESTINATION snakemake_executor_plugin_boggle RENAME __init__.py)

# An installed package carries its workflow; a clone finds it at the top level.
if(NOT SKBUILD_STATE STREQUAL "editable")
  install(FILES ../Snakefile ../config.yaml DESTINATION boggle/bundle)
  install(DIRECTORY ../rules ../profiles ../wordlists DESTINATION boggle/bundle
          USE_SOURCE_PERMISSIONS)
  execute_process(COMMAND ${Python_EXECUTABLE} -I ${CMAKE_CURRENT_SOURCE_DIR}/../boggle/system/provenance.py
                  OUTPUT_FILE ${CMAKE_CURRENT_BINARY_DIR}/commit.txt COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/commit.txt DESTINATION boggle/system)
endif()
