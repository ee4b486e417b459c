/* Releases of Slurm, whose rules differ. A release is a number: 24.05.5 is 240505. */
#ifndef TOPOPIPE_SLURM_RELEASE_H
#define TOPOPIPE_SLURM_RELEASE_H

#include <limits.h>
#include <stdbool.h>

#include "base/arena.h"

enum {
	SLURM_FIRST = 0,
	SLURM_23_02 = 230200,
	SLURM_23_11 = 231100,
	SLURM_24_05 = 240500,
	SLURM_24_05_3 = 240503,
	SLURM_24_05_5 = 240505,
	SLURM_24_11 = 241100,
	SLURM_25_05 = 250500,
	SLURM_25_11 = 251100,
	SLURM_26_05 = 260500,
	SLURM_FUTURE = INT_MAX,
};

/* The releases from `first` up to, but not including, `end`. */
struct releases {
	int first, end;
};

#define ALL_RELEASES ((struct releases){SLURM_FIRST, SLURM_FUTURE})

static inline bool releases_before(struct releases releases, int release)
{
	return releases.first < release;
}

static inline bool releases_since(struct releases releases, int release)
{
	return releases.end > release;
}

/*
 * Reads "24.05.5", "24.05" for all of its patches, or "strictest" for all releases. A word may
 * stand before the number, as in sinfo -V.
 */
bool parse_releases(const char *text, struct releases *releases);

/* What slurmctld -V or else sinfo -V prints; without either, "strictest". */
const char *installed_version(struct arena *arena);

#endif
