/* What Slurm loads, and places jobs with less well than it could. */
#ifndef TOPOPIPE_SLURM_ADVICE_H
#define TOPOPIPE_SLURM_ADVICE_H

#include "slurm/findings.h"
#include "slurm/topology.h"

/* Adds notes on a listed topology that has no fatal fault. */
void advise_on_placement(const struct topology *listed, struct findings *findings);

#endif
