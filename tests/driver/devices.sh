# shellcheck shell=bash
# test: shell
# expect: on another device, without peer access
# expect: SOFTWARP_MEMORY is "lots"
# expect: SOFTWARP_COMPUTE_CAPABILITY is "8.x"
# expect: SOFTWARP_DEVICES is "0"
"$SOFTWARP" cc "$TESTS/driver/devices.c" -I"$TESTS" -lcuda -o devices
export SOFTWARP_MEMORY=64M

# The first number is cuInit's result. A device is bus:capability:shared memory:memory.
prints() {
    found=$(env "${@:2}" ./devices)
    [ "$found" = "$1" ] || { echo "with ${*:2}: '$found', not '$1'" && exit 1; }
}

prints "0 1:8.0:163K:1536M" SOFTWARP_MEMORY=1.5GiB
prints "0 1:7.5:64K:64M" SOFTWARP_COMPUTE_CAPABILITY=7.5
prints "0 1:8.6:99K:64M" SOFTWARP_COMPUTE_CAPABILITY=86
prints "0 1:8.0:163K:64M 2:8.0:163K:64M" SOFTWARP_DEVICES=2
prints "0 3:8.0:163K:64M 1:8.0:163K:64M" SOFTWARP_DEVICES=3 CUDA_VISIBLE_DEVICES=2,0,7,1
prints "0 2:8.0:163K:64M" SOFTWARP_DEVICES=3 CUDA_VISIBLE_DEVICES=GPU-01736f66-7477
prints 100 CUDA_VISIBLE_DEVICES=
prints 100 CUDA_VISIBLE_DEVICES=-1
prints 1 SOFTWARP_MEMORY=lots
prints 1 SOFTWARP_COMPUTE_CAPABILITY=8.x
prints 1 SOFTWARP_DEVICES=0
