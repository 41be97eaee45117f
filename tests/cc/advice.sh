# test: shell
# Code that nvcc accepts and that cannot be repaired: the error names the change. What nvcc refuses stays refused.
. "$TESTS/lib.sh"
cat >refused.cu <<'EOF'
__device__ int jump(int x)
{
        switch (x) {
    case 1: auto later = 1;
    case 2: return later = x;
    }
    return 0;
}
auto lambda = [] { return 1; };
bool is_extended = __nv_is_extended_host_device_lambda_closure_type(decltype(lambda));
int length(int n) { int a[n] = {1}, b = 2; return a[0] + b; }
EOF
fails 'put braces around' "$SOFTWARP" cc -c refused.cu
for advice in 'write true or false' 'assign its elements'; do holds message "$advice"; done

printf '#define SHARED static __shared__\nstruct S { int a = 1; };\n__global__ void k() { SHARED S s; }' >macro.cu
fails 'take the static out' "$SOFTWARP" cc -c macro.cu

refuses() {
    echo "$2" >used.cu
    fails "$1" "$SOFTWARP" cc -c used.cu
    lacks message __softwarp
}
refuses "call to 'on_host'" 'int on_host(); template <class T> __global__ void k() { on_host(); } void f() { k<int><<<1, 1>>>(); }'
holds message 'mark the function __host__ __device__'
refuses "call to 'on_device'" '__device__ int on_device(); int main() { return on_device(); }'
refuses "variable 'count'" 'int count; __global__ void k() { count++; }'
refuses 'too old' $'#if __GNUC__ < 999\n#error too old\n#endif'
