/* From lists of neighbours to cables: first which system each name means, then which cables. */
#ifndef TOPOPIPE_LLDP_SIGHTINGS_H
#define TOPOPIPE_LLDP_SIGHTINGS_H

#include "fabric/lldp/neighbours.h"
#include "fabric/named/wiring.h"

/* A cable as the system at its near end hears it. There is one for each neighbour. */
struct sighting {
	int near, far;		 /* devices */
	int near_port, far_port; /* labels, as ids that are equal for spellings of one label */
};

struct sightings {
	struct arena *arena; /* for working memory too */
	const struct neighbours *neighbours;
	struct sighting *at;
	int count;
	int *device_of; /* by listing */
};

/* Fills in `sightings`, which has its first two members. Returns their devices, with no cables. */
struct wiring sightings_find_systems(struct sightings *sightings, bool keep_domain,
				     struct report *report);

/* Adds each cable once, and one at most to a port. */
void sightings_add_cables(const struct sightings *sightings, struct wiring *wiring);

/* The id of four ids together, which is `keys->count` where they are new. */
int key_of(struct names *keys, int a, int b, int c, int d);

#endif
