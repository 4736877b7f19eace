# Runs at install time, with the variables that package.cmake sets. It puts the headers and the
# library that users get into the folder `package`.

# These, and whatever they include.
set(public_headers base/simd.h physics/character/motor.h physics/shapes/definitions.h
                   physics/world.h)

# Each #include gains "apsis/", so that a user's own base/math.h cannot stand in for ours.
function(gather_header header)
  if(EXISTS ${package}/apsis/${header})
    return()
  endif()
  file(READ ${sources}/${header} text)
  string(REPLACE "#include \"" "#include \"apsis/" installed "${text}")
  file(WRITE ${package}/apsis/${header} "${installed}")
  string(REGEX MATCHALL "#include \"[^\"]+" included "${text}")
  list(TRANSFORM included REPLACE "#include \"" "")
  foreach(next IN LISTS included)
    gather_header(${next})
  endforeach()
endfunction()

# A linker keeps one copy of each inline function, and it could be the user's, compiled with fast
# maths or fused multiply-adds. So the library becomes one object, whose copies are local to it.
function(gather_library)
  set(here WORKING_DIRECTORY ${package} COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${linker} -r --force-group-allocation --whole-archive ${archives}
                          -o physics.o ${here})
  execute_process(COMMAND ${nm} --portability physics.o OUTPUT_VARIABLE symbols ${here})
  string(REGEX MATCHALL "[^ \n]+ W " inline_functions "${symbols}")
  string(REPLACE " W " "\n" inline_functions ${inline_functions})
  file(WRITE ${package}/inline_functions.txt "${inline_functions}")
  execute_process(COMMAND ${objcopy} --localize-symbols=inline_functions.txt physics.o ${here})
  execute_process(COMMAND ${ar} rcs libapsis_physics.a physics.o ${here})
endfunction()

file(REMOVE_RECURSE ${package}/apsis)
foreach(header IN LISTS public_headers)
  gather_header(${header})
endforeach()
gather_library()
