sw_sources(sources)
add_library(sw_runtime OBJECT ${sources})
target_compile_definitions(sw_runtime PRIVATE SW_BUILD_HOME="${CMAKE_BINARY_DIR}")

sw_shared_library(softwarp-cudart $<TARGET_OBJECTS:sw_runtime>)
target_link_libraries(softwarp-cudart PRIVATE sw_ptx sw_trace)
set_target_properties(softwarp-cudart PROPERTIES SOVERSION 1)
file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
file(CREATE_LINK libsoftwarp-cudart.so.1 ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libcudart.so SYMBOLIC)

# The archive is one object in which only CUDA's names are global. No other name can clash with a program's, and a
# program that holds part of the runtime holds all of it, so its shared libraries cannot end up with halves of two.
add_custom_command(OUTPUT cudart.o
    COMMAND ${CMAKE_C_COMPILER} -r -nostdlib $<TARGET_OBJECTS:sw_runtime> $<TARGET_FILE:sw_ptx> $<TARGET_FILE:sw_trace>
            $<TARGET_FILE:sw_base> -o cudart.o
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden --strip-debug cudart.o
    DEPENDS sw_runtime $<TARGET_OBJECTS:sw_runtime> sw_ptx sw_trace sw_base
    COMMAND_EXPAND_LISTS VERBATIM)
add_library(cudart_static STATIC cudart.o)
set_target_properties(cudart_static PROPERTIES LINKER_LANGUAGE C
                                               ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})

# Build systems link the device runtime by name. Ours is part of the driver, so the archive is empty.
file(CONFIGURE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libcudadevrt.a CONTENT "!<arch>\n")
