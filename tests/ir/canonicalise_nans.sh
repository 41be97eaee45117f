#!/bin/bash
# test: shell
# An accumulator's NaN is put right once, after its loop, even where it starts as a loaded value.
cat >loop.ptx <<'END'
.version 8.0
.target sm_80
.address_size 64
.entry test(.param .u64 data, .param .u32 count)
{
    .reg .b64 at;
    .reg .b32 sum, n;
    .reg .pred more;
    ld.param.u64 at, [data];
    ld.param.u32 n, [count];
    ld.global.f32 sum, [at];
    setp.ne.u32 more, n, 0;
    @!more bra done;
again:
    fma.rn.f32 sum, sum, sum, sum;
    sub.u32 n, n, 1;
    setp.ne.u32 more, n, 0;
    @more bra again;
done:
    st.global.f32 [at], sum;
}
END
SOFTWARP_PRINT_IR=1 "$BUILD/libexec/softwarp-compiler" loop.ptx test loop.so 2>passes
awk '/^function / { wanted = /canonicalise NaNs/; next } wanted' passes | tee ir
[ "$(grep -c canonical ir)" = 1 ]
awk '/^  b[0-9]/ { block++ } /fma/ { loop = block } /canonical/ { repair = block } END { exit loop == repair }' ir
