/*
 * From lstopo's XML to facts about a machine. libhwloc loads it in a child process, because it
 * trusts its input: an object that lacks an attribute can end in a null pointer or a failed
 * assertion, which here only refuses that file.
 */
#ifndef TOPOPIPE_HWLOC_LOAD_H
#define TOPOPIPE_HWLOC_LOAD_H

#include "base/input.h"
#include "fabric/hwloc/hwloc_facts.h"
#include "fabric/hwloc/worker.h"

/* One change of a diff, as its attributes spell it. `place` is the caller's, and not empty. */
struct hwloc_change {
	const char *place, *kind, *index, *name, *old, *new;
};

struct hwloc_changes {
	struct hwloc_change *at;
	int count;
};

/*
 * The facts, in `arena`, of XML that is spelled as lstopo spells it, after the changes; else NULL.
 * Any text is safe to try, and "" stands for the machine that this runs on. The report gets an
 * error only where no child can be started.
 */
const char *hwloc_load(struct worker *worker, const char *xml, struct hwloc_changes changes,
		       struct arena *arena, struct report *report);

/* A machine with 24 sockets takes a third of a MiB. */
enum { HWLOC_XML_LIMIT = 8 * 1024 * 1024 };

/*
 * The facts, in `arena`, of the next document of `input`: a topology or a diff. NULL after the last
 * document, and on failure, which the report shows; more documents may follow a bad one, unless
 * `input->failed` is set. An input with none is a failure.
 */
const char *hwloc_xml_next(struct worker *worker, struct input *input, struct arena *arena);

#endif
