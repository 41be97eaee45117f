# test: shell
# Random kernels give the same results a warp at a time and a thread at a time.
"$TESTS/../tools/compare-random-kernels" "$BUILD" 0 200 SOFTWARP_WIDTH=1
