// The entry points of libomp that the runtime calls.
#ifndef ADAPT_LIBOMP_H
#define ADAPT_LIBOMP_H

#include <omp.h>
#include <stdint.h>

int32_t __kmpc_global_thread_num(void *ident);
void __kmpc_push_num_threads(void *ident, int32_t gtid, int32_t threads);
void __kmpc_push_proc_bind(void *ident, int32_t gtid, int32_t proc_bind);
void __kmpc_serialized_parallel(void *ident, int32_t gtid);
void __kmpc_end_serialized_parallel(void *ident, int32_t gtid);
int32_t __kmpc_in_parallel(void *ident);
void __kmpc_fork_call(void *ident, int32_t count,
                      void (*body)(int32_t *, int32_t *, void *), ...);
void __kmpc_barrier(void *ident, int32_t gtid);
int32_t __kmpc_single(void *ident, int32_t gtid);
void __kmpc_end_single(void *ident, int32_t gtid);
void __kmpc_critical(void *ident, int32_t gtid, void *name);
void __kmpc_critical_with_hint(void *ident, int32_t gtid, void *name,
                               uint32_t hint);
void __kmpc_end_critical(void *ident, int32_t gtid, void *name);

enum { ADAPT_OFFLOAD_MANDATORY = 2 };
int __kmpc_get_target_offload(void);

#endif
