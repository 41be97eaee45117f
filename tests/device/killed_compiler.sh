# test: shell
# A compiler process that dies is started again and asked for a quick build, which gives the same results.
cc -I"$BUILD/include" -I"$TESTS" "$TESTS"/random/*.c -L"$BUILD/lib64" -l:libsoftwarp-cuda.so.1 -Wl,-rpath,"$BUILD/lib64" -o run
SOFTWARP_CACHE_DIR=$PWD/first ./run 0 12 >calm

# This stands in for the linker, and kills the compiler that calls it every other time.
mkdir bin
cat >bin/ld <<EOF
#!/bin/sh
if mkdir "$PWD/killed" 2>/dev/null; then echo >>"$PWD/kills"; kill -9 \$PPID; exit; fi
rmdir "$PWD/killed"
exec "$(command -v ld)" "\$@"
EOF
chmod +x bin/ld
SOFTWARP_CACHE_DIR=$PWD/second PATH=$PWD/bin:$PATH ./run 0 12 >disturbed
cmp calm disturbed
[ "$(wc -l <kills)" -eq 12 ]
