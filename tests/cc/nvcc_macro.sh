# test: shell
# __NVCC__ counts as defined, except in headers that know of clang.
. "$TESTS/lib.sh"
printf '#if defined(OTHER) || \\\r\n    defined(__NVCC__)\r\nplain_header_sees_it\r\n#endif\r\n' >plain.h
printf '#if defined(__NVCC__)\nlibrary_is_misled\n#elif defined(__clang__)\nlibrary_sees_clang\n#endif\n' >library.h
printf '#ifdef __NVCC__ // and __clang__\n#include "plain.h"\n#include "library.h"\n"__NVCC__ stays"\n#endif\n' >k.cu
"$SOFTWARP" cc -E k.cu >text
same "$(grep -E '_sees_|misled| stays' text | tr -d '\r' | paste -sd' ')" 'plain_header_sees_it library_sees_clang "__NVCC__ stays"'
"$SOFTWARP" cc -E -U__NVCC__ k.cu >text
lacks text _sees_

# Without the macro, this would stop at a header of another vendor.
printf '#ifndef __NVCC__\n#define OTHER_VENDOR\n#endif\n' >choice.h
printf '#include "choice.h"\n#ifdef OTHER_VENDOR\n#include <other/runtime.h>\n#endif\n' >either.cu
"$SOFTWARP" cc -c either.cu
fails 'other/runtime.h' "$SOFTWARP" cc -c -U__NVCC__ either.cu
