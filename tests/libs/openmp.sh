# test: shell
# OpenMP in a .cu file runs on the same threads as OpenMP that g++ compiled, when g++ links.
cat >other.cpp <<'END'
#include <omp.h>
int thread_seen_by_gcc() { return omp_get_thread_num(); }
END
"$SOFTWARP" cc -Xcompiler -fopenmp -I"$TESTS" -c "$TESTS/libs/openmp.cu"
g++ -fopenmp openmp.o other.cpp -L"$BUILD/lib64" -lcudart_static -o program
OMP_NUM_THREADS=4 OMP_SCHEDULE=dynamic,3 ./program
