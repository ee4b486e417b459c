/* Reading Slurm's topology.conf, and the output of `scontrol show topology`. */
#ifndef TOPOPIPE_TOPOCONF_H
#define TOPOPIPE_TOPOCONF_H

#include "base/input.h"
#include "slurm/topology.h"

/*
 * Reads a file with all that it includes. Forgives what Slurm would refuse but has one meaning,
 * such as a byte-order mark or a title. Returns NULL, with the reason in the input's report, on
 * any other fault of syntax, where the file defines nothing, and where it is YAML.
 */
struct topoconf *topoconf_read(struct arena *arena, struct input *input);

/*
 * Reads on past faults of syntax, adding each to `findings`. Returns NULL only where reading
 * fails, a limit is passed, or the input is something else, such as a dump. Where the input proves
 * to be YAML, the result is empty and `*yaml` is set to the text.
 */
struct topoconf *topoconf_scan(struct arena *arena, struct input *input, struct findings *findings,
			       const char **yaml);

#endif
