/* The nodes, ports and links of opareport's XML, each gathered from the fields inside it. */
#ifndef TOPOPIPE_OPA_RECORDS_H
#define TOPOPIPE_OPA_RECORDS_H

#include "fabric/opa/links.h"

enum opa_field {
	FIELD_NODE_GUID,
	FIELD_SYSTEM_GUID,
	FIELD_PORT_GUID,
	FIELD_KIND,
	FIELD_DESCRIPTION,
	FIELD_PORT_COUNT,
	FIELD_PORT,
	FIELD_LID,
	FIELD_LMC,
	FIELD_STATE,
	FIELD_WIDTH, /* widths and speeds are bit masks */
	FIELD_WIDTH_SENDING,
	FIELD_WIDTH_RECEIVING,
	FIELD_WIDTH_SUPPORTED,
	FIELD_SPEED,
	FIELD_RATE,
	FIELD_LINK_COUNT,
	FIELD_COUNT
};

struct opa_record {
	uint64_t values[FIELD_COUNT];
	bool has[FIELD_COUNT];
	struct text description;
};

/* What one document has said so far. Start one with `links` and `ports.arena` set. */
struct opa_records {
	struct opa_links *links;
	struct guid_map ports; /* from node and port to a position in `statuses` */
	struct link_status *statuses;
	struct end ends[2]; /* of the current link */
	int end_count;
};

/* The field that an element of this name holds, or FIELD_COUNT. */
enum opa_field opa_field_named(const char *name);

/* False where `text` is no value of that field. */
bool opa_record_set(struct opa_record *record, enum opa_field field, const char *text);

/* Each adds a finished record to the scan, and returns NULL or what is wrong with it. */
const char *opa_records_add_node(struct opa_records *records, struct opa_record *node);
const char *opa_records_add_port(struct opa_records *records, struct opa_record *node,
				 const struct opa_record *port);
const char *opa_records_add_end(struct opa_records *records, struct opa_record *end);
const char *opa_records_add_link(struct opa_records *records, const struct opa_record *link);

#endif
