/* The state of the whole process. */
#ifndef TESTS_HOST_PROCESS_H
#define TESTS_HOST_PROCESS_H

#include <glob.h>
#include <sys/wait.h>

/* OpenBLAS's header cannot be included beside GSL's. */
int openblas_get_num_threads(void);
void openblas_set_num_threads(int threads);

static inline int count_matches(const char *pattern) {
  glob_t found;
  if (glob(pattern, GLOB_PERIOD, NULL, &found) != 0) return 0; /* NOLINT(modernize-use-nullptr): this is also C */
  int count = (int)found.gl_pathc;
  globfree(&found);
  return count;
}

static inline int count_threads(void) { return count_matches("/proc/self/task/[0-9]*"); }
static inline int count_open_files(void) { return count_matches("/proc/self/fd/[0-9]*"); }

static inline int ends_well(pid_t child) {
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

#endif
