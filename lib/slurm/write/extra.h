/* Hand-written switches or blocks, which go at the end of the file. */
#ifndef TOPOPIPE_SLURM_EXTRA_H
#define TOPOPIPE_SLURM_EXTRA_H

#include "base/input.h"
#include "slurm/release.h"
#include "slurm/topology.h"

struct extra {
	const char *path, *text;     /* the text has plain line ends */
	struct strings names, nodes; /* of its switches or blocks */
};

/* Reads hand-written lines of topology.conf. They may have children that they do not define. */
bool extra_read(struct arena *arena, struct input *input, struct extra *extra);

/* Appends them to the text of `topology`, and fails where Slurm would refuse the whole. */
bool extra_append(const struct extra *extra, struct text *text, const struct topology *topology,
		  struct releases releases, struct report *report);

#endif
