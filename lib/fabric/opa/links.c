#include "fabric/opa/links.h"

#include <limits.h>

#include "base/parse.h"

bool take_opa_rate(const char **at, unsigned char *rate)
{
	const char *next = *at;
	int whole, tenths = 0;

	*rate = 0;
	if (take(at, "???"))
		return true;
	if (!take_number(&next, INT_MAX / 10 - 1, &whole) ||
	    (take(&next, ".") && !take_number(&next, 9, &tenths)) || !take(&next, "g"))
		return false;
	tenths += 10 * whole;
	if (tenths % OPA_STEP_TENTHS == 0 && tenths / OPA_STEP_TENTHS <= UCHAR_MAX)
		*rate = (unsigned char)(tenths / OPA_STEP_TENTHS);
	*at = next;
	return true;
}

bool take_opa_kind(const char **at, enum kind *kind)
{
	if (take(at, "fi"))
		*kind = KIND_ADAPTER;
	else if (take(at, "sw"))
		*kind = KIND_SWITCH;
	else
		return false;
	return true;
}

int opa_add_node(struct opa_links *links, enum kind kind, uint64_t guid, const char *description)
{
	int node = scan_record(links->scan, links->input, kind, guid);

	/* opareport --noname prints this for every node. */
	if (strcmp(description, "xxxxxxxxxx") != 0)
		scan_describe(links->scan, node, description, strlen(description), TRUST_SWITCH);
	return node;
}

void opa_add_link(struct opa_links *links, struct end a, struct end b, struct link_status status)
{
	scan_port(links->scan, &(struct scanned_port){a, 0, NONE, NONE, NONE});
	scan_port(links->scan, &(struct scanned_port){b, 0, NONE, NONE, NONE});
	scan_cable(links->scan, links->input, a, b, status);
	scan_cable(links->scan, links->input, b, a, status);
	links->total++;
	links->found++;
}

bool opa_end_list(struct opa_links *links)
{
	int announced = links->announced, found = links->found;

	links->announced = NONE;
	links->found = 0;
	return found >= announced ||
	       opa_incomplete(links, arena_printf(links->scan->arena, "it has %d of the %d links",
						  found, announced));
}

bool opa_incomplete(struct opa_links *links, const char *what)
{
	return scan_incomplete(links->scan, (struct place){links->input->name, links->input->line},
			       what);
}
