/* What any net must be able to do, however it was made. */
#ifndef TESTS_FUZZ_NET_CHECKS_H
#define TESTS_FUZZ_NET_CHECKS_H

#include <nodelib.h>

/* Runs it on one pattern and on a tile, then saves and reloads it. Destroys the net. */
void check_net(NN *nn);

#endif
