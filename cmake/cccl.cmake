# Thrust, CUB and libcu++ (CCCL), as headers in include/cccl and CMake packages in lib64/cmake.
#
# They come from the project's own Apache-licensed wheel, cuda-cccl. The wheel nvidia-cuda-cccl holds much the same
# files, but under the toolkit's licence. Only text is unpacked, so one platform's wheel serves all.
option(SOFTWARP_CCCL "Fetch Thrust, CUB and libcu++ with pip" ON)
set(cccl_release 0.5.1)
set(cccl_sha256 3748229ed04553f56d39d0b39b640b45ee94f75d0f4d381e65c8158aa0aa7426)
set(cccl_libraries cub cuda nv thrust)

function(sw_download_cccl folder wheel_variable)
    execute_process(
        COMMAND python3 -m pip download --quiet --disable-pip-version-check --no-input --retries 1 --timeout 15
                --no-deps --only-binary :all: --python-version 3.12 --platform manylinux_2_26_x86_64
                --dest ${folder} cuda-cccl==${cccl_release}
        TIMEOUT 120 RESULT_VARIABLE status ERROR_VARIABLE errors OUTPUT_QUIET)
    file(GLOB wheel ${folder}/*.whl)
    if(NOT status EQUAL 0 OR NOT wheel)
        message(WARNING "pip could not fetch cuda-cccl ${cccl_release}, so this build has no Thrust, CUB or libcu++. "
                        "The next `make` tries again, unless CMAKE_FLAGS has -DSOFTWARP_CCCL=OFF.\n${status}\n${errors}")
        return()
    endif()
    file(SHA256 ${wheel} sha256)
    if(NOT sha256 STREQUAL cccl_sha256)
        message(FATAL_ERROR "${wheel} is not the pinned release: its SHA-256 is ${sha256}, not ${cccl_sha256}.")
    endif()
    set(${wheel_variable} ${wheel} PARENT_SCOPE)
endfunction()

function(sw_rewrite path pattern replacement)
    file(READ ${path} text)
    string(REGEX REPLACE "${pattern}" "${replacement}" text "${text}")
    file(WRITE ${path} "${text}")
endfunction()

function(sw_correct_cccl include)
    # clang 22, which dynamic parallelism needs, rejects a deduction guide that is for the host only.
    sw_rewrite(${include}/cuda/std/string_view "\n_CCCL_HOST (basic_string_view[(])" "\n_CCCL_HOST_DEVICE \\1")

    # In DeviceTopK, thread 0 counts its block as finished while other warps may still add to the histogram.
    sw_rewrite(${include}/cub/agent/agent_topk.cuh "(\n +__threadfence[(][)];)" "\\1 __syncthreads();")

    # In CUDA 13.0 these came with any Thrust header, or with its vectors, and programs rely on that.
    file(APPEND ${include}/thrust/detail/config.h "#include <thrust/pair.h>\n#include <thrust/tuple.h>\n")
    foreach(name advance distance swap iterator/constant_iterator iterator/discard_iterator iterator/reverse_iterator)
        file(APPEND ${include}/thrust/device_vector.h "#include <thrust/${name}.h>\n")
        file(APPEND ${include}/thrust/host_vector.h "#include <thrust/${name}.h>\n")
    endforeach()
endfunction()

function(sw_unpack_cccl wheel folder)
    file(ARCHIVE_EXTRACT INPUT ${wheel} DESTINATION ${folder} PATTERNS cuda/cccl/headers/*)
    set(unpacked ${folder}/cuda/cccl/headers)
    file(GLOB_RECURSE python_files ${unpacked}/*.py)
    file(REMOVE ${python_files})
    file(GLOB searches ${unpacked}/lib/cmake/*/*-header-search.cmake)
    foreach(search ${searches})
        sw_rewrite(${search} "[$]{from_install_prefix}/cuda/cccl/headers/include" "../../../include")
    endforeach()
    sw_correct_cccl(${unpacked}/include)
    file(COPY ${unpacked}/lib/cmake DESTINATION ${CMAKE_BINARY_DIR}/lib64)
    file(REMOVE_RECURSE ${CMAKE_BINARY_DIR}/include/cccl)
    file(RENAME ${unpacked}/include ${CMAKE_BINARY_DIR}/include/cccl)

    # Toolkits before 13 had these folders directly in include/, and host compilers are given only that.
    foreach(library ${cccl_libraries})
        file(CREATE_LINK cccl/${library} ${CMAKE_BINARY_DIR}/include/${library} SYMBOLIC)
    endforeach()
endfunction()

function(sw_provide_cccl)
    file(MD5 ${CMAKE_CURRENT_FUNCTION_LIST_FILE} recipe)
    set(stamp ${CMAKE_BINARY_DIR}/include/cccl/.unpacked-${recipe})
    set(folder ${CMAKE_BINARY_DIR}/CMakeFiles/cccl)
    if(EXISTS ${stamp})
        return()
    endif()
    file(REMOVE_RECURSE ${folder})
    sw_download_cccl(${folder} wheel)
    if(wheel)
        sw_unpack_cccl(${wheel} ${folder})
        file(TOUCH ${stamp})
    endif()
    file(REMOVE_RECURSE ${folder})
endfunction()

if(SOFTWARP_CCCL)
    sw_provide_cccl()
endif()
