// Preloaded, this counts a program's heap allocations in the file named by ALLOCATION_COUNTS, as
// two 64-bit numbers: the program's own, then those made within libiio or libsystemd. The Swift
// runtime, and whatever the program asks of glibc, count as its own. If
// ALLOCATION_MAIN_THREAD_ONLY is set, other threads do not count.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);

static struct {
  _Atomic uint64_t own, in_libraries;
} *counts;
static bool is_main_thread_only;

__attribute__((constructor)) static void map_counts(void) {
  const char *path = getenv("ALLOCATION_COUNTS");
  int fd = path ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0644) : -1;
  if (fd < 0 || ftruncate(fd, sizeof *counts) != 0) abort();
  void *frame;
  backtrace(&frame, 1);  // The first call loads the unwinder, and that allocates.
  void *map = mmap(NULL, sizeof *counts, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  if (map == MAP_FAILED) abort();
  is_main_thread_only = getenv("ALLOCATION_MAIN_THREAD_ONLY") != NULL;
  counts = map;
  close(fd);
}

// Only the nearest caller counts, since all of the daemon runs in callbacks from libsystemd.
static bool is_called_by_library(void) {
  void *frames[16];
  int depth = backtrace(frames, 16);
  for (int i = 0; i < depth; i++) {
    Dl_info caller;
    if (!dladdr(frames[i], &caller)) break;
    const char *name = basename(caller.dli_fname);
    if (strstr(name, "libiio") || strstr(name, "libsystemd")) return true;
    if (!strstr(name, "libc.so") && !strstr(name, "count_allocations") &&
        !strstr(name, "sysfs_shim")) {
      break;
    }
  }
  return false;
}

static void *counted(void *block) {
  static _Thread_local bool is_counting;
  if (!counts || is_counting) return block;
  if (is_main_thread_only && gettid() != getpid()) return block;
  is_counting = true;
  atomic_fetch_add(is_called_by_library() ? &counts->in_libraries : &counts->own, 1);
  is_counting = false;
  return block;
}

void *malloc(size_t size) { return counted(__libc_malloc(size)); }
void *calloc(size_t count, size_t size) { return counted(__libc_calloc(count, size)); }
void *realloc(void *block, size_t size) { return counted(__libc_realloc(block, size)); }
void *memalign(size_t alignment, size_t size) { return counted(__libc_memalign(alignment, size)); }
void *aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

int posix_memalign(void **block, size_t alignment, size_t size) {
  *block = memalign(alignment, size);
  return *block ? 0 : ENOMEM;
}
