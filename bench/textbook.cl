// The OpenCL twins of textbook.cuh. Every kernel declares its group size, which helps the peers.
#include "constants.h"
#define GROUP(x, y) __kernel __attribute__((reqd_work_group_size(x, y, 1))) void
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)

GROUP(256, 1) saxpy(__global const float *x, __global float *y, int n, float a) {
  int i = get_global_id(0);
  if (i < n) y[i] = a * x[i] + y[i];
}

GROUP(256, 1) gridstride(__global const float *a, __global const float *b, __global float *c, int n) {
  for (int i = get_global_id(0); i < n; i += (int)get_global_size(0)) c[i] = a[i] + b[i];
}

GROUP(16, 16) matmul(__global const float *A, __global const float *B, __global float *C, int n) {
  __local float As[16][16], Bs[16][16];
  int tx = get_local_id(0), ty = get_local_id(1);
  int row = get_global_id(1), col = get_global_id(0);
  float sum = 0;
  for (int t = 0; t < n; t += 16) {
    As[ty][tx] = row < n && t + tx < n ? A[row * n + t + tx] : 0.0f;
    Bs[ty][tx] = col < n && t + ty < n ? B[(t + ty) * n + col] : 0.0f;
    SYNC();
#pragma unroll // nvcc does this by itself
    for (int k = 0; k < 16; k++) sum += As[ty][k] * Bs[k][tx];
    SYNC();
  }
  if (row < n && col < n) C[row * n + col] = sum;
}

GROUP(256, 1) reduce(__global const float *in, __global float *out, int n) {
  __local float s[256];
  int t = get_local_id(0), i = get_global_id(0);
  s[t] = i < n ? in[i] : 0.0f;
  SYNC();
  for (int h = get_local_size(0) / 2; h > 0; h >>= 1) {
    if (t < h) s[t] += s[t + h];
    SYNC();
  }
  if (t == 0) out[get_group_id(0)] = s[0];
}

// Two softmax forms; the host reports the faster correct one. Both run one row per group.
#ifndef SG
#define SG 32
#endif
#if !defined(FORCED_WIDTH) && defined(cl_intel_required_subgroup_size) && (defined(cl_khr_subgroups) || defined(cl_intel_subgroups))
__attribute__((intel_reqd_sub_group_size(SG)))
GROUP(SG, 1) softmax_sg(__global const float *in, __global float *out, int rows, int cols) {
  int row = get_group_id(0), lane = get_local_id(0);
  __global const float *x = in + (size_t)row * cols;
  __global float *y = out + (size_t)row * cols;
  float mx = -INFINITY, sum = 0;
  for (int j = lane; j < cols; j += SG) mx = fmax(mx, x[j]);
  mx = sub_group_reduce_max(mx);
  for (int j = lane; j < cols; j += SG) { float e = exp(x[j] - mx); y[j] = e; sum += e; }
  sum = sub_group_reduce_add(sum);
  float inv = 1.0f / sum;
  for (int j = lane; j < cols; j += SG) y[j] *= inv;
}
#endif
GROUP(32, 1) softmax(__global const float *in, __global float *out, int rows, int cols) {
  __local float s[32];
  int row = get_group_id(0), lane = get_local_id(0);
  __global const float *x = in + (size_t)row * cols;
  __global float *y = out + (size_t)row * cols;
  float mx = -INFINITY, sum = 0;
  for (int j = lane; j < cols; j += 32) mx = fmax(mx, x[j]);
  for (int d = 16; d > 0; d >>= 1) { s[lane] = mx; SYNC(); mx = fmax(mx, s[lane ^ d]); SYNC(); }
  for (int j = lane; j < cols; j += 32) { float e = exp(x[j] - mx); y[j] = e; sum += e; }
  for (int d = 16; d > 0; d >>= 1) { s[lane] = sum; SYNC(); sum += s[lane ^ d]; SYNC(); }
  float inv = 1.0f / sum;
  for (int j = lane; j < cols; j += 32) y[j] *= inv;
}

GROUP(16, 16) stencil(__global const float *in, __global float *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= w || y >= h) return;
  int i = y * w + x;
  if (x > 0 && y > 0 && x < w - 1 && y < h - 1) out[i] = 0.2f * (in[i] + in[i - 1] + in[i + 1] + in[i - w] + in[i + w]);
  else out[i] = in[i];
}

GROUP(32, 8) transpose(__global const float *in, __global float *out, int w, int h) {
  __local float tile[32][33];
  int tx = get_local_id(0), ty = get_local_id(1);
  int x = get_group_id(0) * 32 + tx, y = get_group_id(1) * 32 + ty;
#pragma unroll
  for (int j = 0; j < 32; j += 8)
    if (x < w && y + j < h) tile[ty + j][tx] = in[(y + j) * w + x];
  SYNC();
  x = get_group_id(1) * 32 + tx; y = get_group_id(0) * 32 + ty;
#pragma unroll
  for (int j = 0; j < 32; j += 8)
    if (x < h && y + j < w) out[(y + j) * h + x] = tile[tx][ty + j];
}

GROUP(256, 1) histogram(__global const uchar *data, __global uint *bins, int n) {
  __local uint s[256];
  int t = get_local_id(0);
  s[t] = 0;
  SYNC();
  for (int i = get_global_id(0); i < n; i += (int)get_global_size(0)) atomic_add(&s[data[i]], 1u);
  SYNC();
  atomic_add(&bins[t], s[t]);
}

GROUP(256, 1) nbody(__global const float4 *pos, __global float4 *acc, int n) {
  __local float4 tile[256];
  int t = get_local_id(0), i = get_global_id(0);
  float4 p = pos[i];
  float ax = 0, ay = 0, az = 0;
  for (int base = 0; base < n; base += 256) {
    tile[t] = pos[base + t];
    SYNC();
    for (int j = 0; j < 256; j++) {
      float4 q = tile[j];
      float dx = q.x - p.x, dy = q.y - p.y, dz = q.z - p.z;
      float r = rsqrt(dx * dx + dy * dy + dz * dz + 0.01f), f = q.w * r * r * r;
      ax += dx * f; ay += dy * f; az += dz * f;
    }
    SYNC();
  }
  acc[i] = (float4)(ax, ay, az, 0);
}

static float cnd(float d) {
  float k = 1.0f / (1.0f + 0.2316419f * fabs(d));
  float c = 0.39894228f * exp(-0.5f * d * d) *
            (k * (0.31938153f + k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f)))));
  return d > 0 ? 1.0f - c : c;
}
GROUP(256, 1) blackscholes(__global const float *price, __global const float *strike, __global const float *years,
                           __global float *out, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  float S = price[i], K = strike[i], T = years[i], v = VOL * sqrt(T);
  float d1 = (log(S / K) + (RATE + 0.5f * VOL * VOL) * T) / v;
  float c1 = cnd(d1), c2 = cnd(d1 - v), e = K * exp(-RATE * T);
  out[i] = S * c1 - e * c2;
  out[n + i] = e * (1.0f - c2) - S * (1.0f - c1);
}

GROUP(16, 16) mandelbrot(__global int *out, int w, int h) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= w || y >= h) return;
  float cr = -2.0f + 3.0f * x / w, ci = -1.5f + 3.0f * y / h, zr = 0, zi = 0;
  int it = 0;
  while (it < MAXIT && zr * zr + zi * zi < 4.0f) {
    float u = zr * zr - zi * zi + cr;
    zi = 2.0f * zr * zi + ci; zr = u; it++;
  }
  out[y * w + x] = it;
}

GROUP(256, 1) spmv(__global const int *row, __global const int *col, __global const float *val,
                   __global const float *x, __global float *y, int n) {
  int i = get_global_id(0);
  if (i >= n) return;
  float sum = 0;
  for (int j = row[i]; j < row[i + 1]; j++) sum += val[j] * x[col[j]];
  y[i] = sum;
}

__kernel void empty(void) {}
