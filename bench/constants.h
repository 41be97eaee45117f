/* Figures and types that the kernels and the plain loops share. It is C, CUDA and OpenCL C at once. */
#define RATE 0.02f
#define VOL 0.30f
#define MAXIT 256
#define HASH_ROUNDS 16
#define LOGISTIC_STEPS 64
#define SORT_RUN 512

#ifndef PARTICLE_DEFINED
#define PARTICLE_DEFINED
struct particle {
    float x, y, z, vx, vy, vz;
};
#endif
