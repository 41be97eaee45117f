// test: run
// flags: -O1 -arch=sm_75
/* The portable forms, which stand in for instructions that came with sm_80, give the same results. */
#include "narrow.cu"
