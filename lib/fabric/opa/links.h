/* Lists of links, which every form of opareport's output has: adding them, and counting them. */
#ifndef TOPOPIPE_OPA_LINKS_H
#define TOPOPIPE_OPA_LINKS_H

#include "fabric/scan/scan.h"

/* The state of reading one file. */
struct opa_links {
	struct scan *scan;
	struct input *input;
	int total;	      /* links so far */
	bool has_whole_list;  /* a list of all links has begun, not only one of some */
	int announced, found; /* in the current list; the first is NONE where it gave no count */
	bool has_widths,
		has_downgrades; /* some port gave its width at link-up, and its width now */
};

/* Takes "100g" or "37.5g", as struct link_status has it; or "???", which gives 0. */
bool take_opa_rate(const char **at, unsigned char *rate);

/* Takes "FI" or "SW". */
bool take_opa_kind(const char **at, enum kind *kind);

/* Adds a node or finds it, and returns its index in the scan. */
int opa_add_node(struct opa_links *links, enum kind kind, uint64_t guid, const char *description);

/* Adds a cable that is listed once for both its ends. */
void opa_add_link(struct opa_links *links, struct end a, struct end b, struct link_status status);

/* Ends the current list, if there is one. Fails where it has fewer links than it announced. */
bool opa_end_list(struct opa_links *links);

/* Reports that the input is incomplete at the current line, as scan_incomplete() does. */
bool opa_incomplete(struct opa_links *links, const char *what);

#endif
