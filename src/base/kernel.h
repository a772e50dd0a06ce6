// Choosing between the two builds of a SIMD kernel. A file named *_kernel.c is compiled once portably and, on x86-64,
// once more for AVX2. Both give the same bits.
//
//     KERNEL_DECLARE(void, srt_sum, (const float *values));     in the header
//     void KERNEL(srt_sum)(const float *values) { ... }         in the kernel file
//     KERNEL_SELECT(host, srt_sum)(values);                     at the call
#ifndef SORTIE_BASE_KERNEL_H
#define SORTIE_BASE_KERNEL_H

#include <sortie/base.h>

#define KERNEL_DECLARE(result, name, parameters)                                                                       \
    result name##_portable parameters;                                                                                 \
    result name##_avx2 parameters

#ifdef SORTIE_COMPILING_AVX2_KERNEL
#define KERNEL(name) name##_avx2
#else
#define KERNEL(name) name##_portable
#endif

#ifdef SORTIE_HAS_AVX2_KERNELS
#define KERNEL_SELECT(host, name)                                                                                      \
    (!(host)->portable_only && __builtin_cpu_supports("avx2") ? name##_avx2 : name##_portable)
#else
#define KERNEL_SELECT(host, name) ((void)(host), name##_portable)
#endif

#endif
