# test: shell
# nvcc's options reach the right pass, and bad ones are named.
. "$TESTS/lib.sh"
cat >k.cu <<'END'
__global__ void k(float *x) { x[0] = x[1] * x[2] + x[3] / x[4]; }
END
plan() { "$SOFTWARP" cc -dryrun k.cu "$@" 2>plan; }

plan -arch=sm_13
holds plan gpu-arch=sm_80
plan -arch sm_70 -code sm_70,compute_70
holds plan gpu-arch=sm_70
plan -gencode 'arch=compute_60,code=\"sm_60,compute_60\"' -gencode=arch=compute_75,code=sm_75
holds plan gpu-arch=sm_75
plan '--generate-code=arch=compute_75,code=[compute_75,sm_75]' -gencode arch=compute_120a,code=sm_120a
holds plan gpu-arch=sm_80
plan -DA=1,B=2 '-DF(a,b)=a' -I one,two -lm -lineinfo -m64 -t4 -Xptxas -v -Xcompiler -Wall,-fPIC -Xlinker -z,now
holds plan '-DA=1 -DB=2 -DF(a,b)=a -Ione -Itwo'
holds plan '-Wall -fPIC'
holds plan '-lm -Xlinker -z -Xlinker now'
printf '\xEF\xBB\xBF-I"a folder"\r\n--default-stream per-thread\r\n' >options
plan --options-file options
holds plan '-Ia folder -DCUDA_API_PER_THREAD_DEFAULT_STREAM'
NVCC_APPEND_FLAGS=-DLATE plan
holds plan -DLATE
plan -forward-unknown-to-host-compiler -ffoo
holds plan -ffoo
test ! -e a.out

"$SOFTWARP" cc -ptx k.cu
holds k.ptx fma.rn.f32
holds k.ptx div.rn.f32
"$SOFTWARP" cc -ptx k.cu --fmad=false
lacks k.ptx fma.
"$SOFTWARP" cc -cubin k.cu -use_fast_math
holds k.cubin div.approx.ftz.f32
same "$(head -1 k.cubin)" '// softwarp image 1'
same "$(tail -c1 k.cubin | od -An -tx1)" ' 00'

same "$("$SOFTWARP" cc .c -Xcompiler "-dumpfullversion -dumpversion")" "$(g++ -dumpfullversion)"
same "$("$SOFTWARP" cc .c -ccbin gcc -Xcompiler --version)" "$(gcc --version)"

echo '[[noreturn]] __device__ void stop() { __trap(); } __device__ int f(int x) { if (x) return 1; __trap(); }' >trap.cu
same "$("$SOFTWARP" cc -c trap.cu 2>&1)" ""

fails "unknown option '--frobnicate'" "$SOFTWARP" cc --frobnicate k.cu
fails 'missing.cu: No such file' "$SOFTWARP" cc missing.cu
fails "not 'pascal'" "$SOFTWARP" cc -arch=pascal k.cu
fails '-o needs a value' "$SOFTWARP" cc k.cu -o
fails 'would overwrite' "$SOFTWARP" cc k.cu -o k.cu
fails 'no input files' "$SOFTWARP" cc -O3
fails 'cannot run /no/clang' "$SOFTWARP" cc --clang /no/clang k.cu
echo '--options-file loop' >loop
fails 'names itself' "$SOFTWARP" cc -optf loop k.cu

printf '\n__global__ void k() { oops(); }\n' >bad.cu
fails 'bad.cu:2:23: error' "$SOFTWARP" cc -c bad.cu
echo '__global__ void k(int *p) { __shared__ int s = 1; *p = s; }' >bad.cu
fails 'remove the initialiser' "$SOFTWARP" cc -c bad.cu
echo '__device__ int f(); __global__ void k(int *p) { *p = f(); }' >bad.cu
fails "'_Z1fv', which this file does not define" "$SOFTWARP" cc -c bad.cu
