
/* Compile this as C11 or later. Link with libm, and on Windows with ws2_32. Define BW_NO_DEBUGGER
   to leave out the link to the debugger, and with it all use of sockets. */
#if (defined(__wasi__) || defined(__EMSCRIPTEN__)) && !defined(BW_NO_DEBUGGER)
#define BW_NO_DEBUGGER
#endif

#if !defined(BW_NO_DEBUGGER) && !defined(_WIN32) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE
#endif

/* A fused multiply-add rounds differently, and results must match on every platform. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && (defined(__FP_FAST_FMA) || defined(__FP_FAST_FMAF))
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* The private headers have inline functions that only the tools call. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunused-function"
#endif

#include "brickwork.h"
