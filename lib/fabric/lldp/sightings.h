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
	const char *
		*shared_names; /* by device: its only name, if others send that too; else NULL */
	enum kind *port_kinds; /* by port: what its label shows */
};

/*
 * By sighting: whether its name stands for several systems, or may, so that the chassis ID must
 * tell which. Until then `far` is the name's device.
 */
bool *sightings_find_shared_names(const struct sightings *sightings, struct arena *arena,
				  int device_count);

/* Fills in `sightings`, which has its first two members. Returns their devices, with no cables. */
struct wiring sightings_find_systems(struct sightings *sightings, bool keep_domain,
				     struct report *report);

/* Adds each cable once, and one at most to a port. */
void sightings_add_cables(const struct sightings *sightings, struct wiring *wiring);

static inline uint64_t port_key(int device, int port)
{
	return (uint64_t)device << 32 | (unsigned)port;
}

/* The id of four ids together, which is `keys->count` where they are new. */
static inline int key_of(struct names *keys, int a, int b, int c, int d)
{
	const unsigned parts[] = {a, b, c, d};
	char key[sizeof parts * 2], *at = key;

	for (int i = 0; i < COUNT_OF(parts); i++)
		for (int shift = 0; shift < 32; shift += 7)
			*at++ = (char)(0x80 | parts[i] >> shift);
	*at = '\0';
	return names_add(keys, key);
}

#endif
