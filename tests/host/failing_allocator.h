/* Replaces the process's allocator with one that fails on request, and takes scenarios through its failures. */
#ifndef TESTS_HOST_FAILING_ALLOCATOR_H
#define TESTS_HOST_FAILING_ALLOCATOR_H

#ifdef __cplusplus
extern "C" {
#endif

/* Runs the scenario with each of its allocations failing in turn, or a seeded choice if there are over `most`: once
 * with that one alone failing, and once with the rest of its call's too. Every run must return what an undisturbed
 * one does, and leave no block, descriptor or temporary file behind. */
void fail_each_allocation(double (*scenario)(void), long most);

/* One call of a scenario. Only within these can allocations fail. A call that fails must have met a failure and
 * reported it. The statement that follows then checks or repairs the state, and the call is made again. */
#define ATTEMPT(succeeds) while (begin_attempt(), !end_attempt((succeeds) ? 1 : 0, #succeeds))

/* For the interface's error channel to call, with its message. */
void note_report(const char *message);
int nothing_reported(void); /* in this attempt */

/* For saves: a file with known contents, and a check that it still has them. */
void write_previous(const char *name);
void check_previous(const char *name);

void begin_attempt(void);
int end_attempt(int succeeded, const char *call);

#ifdef __cplusplus
}
#endif

#endif
