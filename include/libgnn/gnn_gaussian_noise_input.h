/* An input that adds fresh noise to another's samples. See gnn_input(3). */
#ifndef _GNN_GAUSSIAN_NOISE_INPUT_H_
#define _GNN_GAUSSIAN_NOISE_INPUT_H_

#include <gsl/gsl_rng.h>

#include "gnn_input.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GNN_GAUSSIAN_NOISE_INPUT_RNG gsl_rng_taus

/* On success the result owns input. */
gnn_input *gnn_gaussian_noise_new(gnn_input *input, double sigma);
int gnn_gaussian_noise_set_sigma(gnn_input *input, double sigma);
double gnn_gaussian_noise_get_sigma(gnn_input *input);

#ifdef __cplusplus
}
#endif

#endif
