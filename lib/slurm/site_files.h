/* The topology files that a site has already: the one in use, and its hand-written additions. */
#ifndef TOPOPIPE_SITE_FILES_H
#define TOPOPIPE_SITE_FILES_H

#include "base/input.h"
#include "slurm/layout.h"

struct previous {
	const struct layout *layout; /* of its default topology */
	const struct layout *named;  /* of the entry of topology.yaml that was asked for */
	bool is_tree_conf;
};

/*
 * Reads topology.conf, scontrol's output, or topology.yaml with its entry `name`, if given and
 * there. YAML goes through the topoconf2graph beside this program, which therefore needs no
 * libyaml. A file that cannot be read gives a warning and no layouts.
 */
struct previous previous_read(struct arena *arena, const char *path, const char *name,
			      struct report *report);

struct extra {
	const char *path, *text;     /* the text has plain line ends */
	struct strings names, nodes; /* of its switches or blocks */
};

/* Reads hand-written lines of topology.conf. They may have children that they do not define. */
bool extra_read(struct arena *arena, struct input *input, struct extra *extra);

/* Appends them to the text of `layout`, and fails where Slurm would refuse the whole. */
bool extra_append(const struct extra *extra, struct text *text, const struct layout *layout,
		  struct report *report);

#endif
