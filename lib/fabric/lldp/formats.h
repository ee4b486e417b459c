/* The formats of a list of neighbours. */
#ifndef TOPOPIPE_LLDP_FORMATS_H
#define TOPOPIPE_LLDP_FORMATS_H

#include "base/text.h"
#include "fabric/lldp/neighbours.h"

/* The state of reading lldpd's keyvalue or plain. Start one with its first two members. */
struct lldp_text {
	struct neighbours *neighbours;
	int listing;
	struct entry entry; /* the current one, if it has an interface */
};

/* Whether only those two formats have such a line. */
bool lldp_is_text(const char *line);

/* Lines that are of neither format are ignored. */
void lldp_read_text(struct lldp_text *text, const char *line);

/* Adds the current entry. */
void lldp_finish_text(struct lldp_text *text);

/* Whether the line starts a JSON object. */
bool lldp_starts_json(const char *line);

/* How many more brackets a line of JSON opens than it closes. */
int lldp_json_depth(const char *line);

/* Reads a whole document of lldpd (json or json0), EOS or NX-OS. */
void lldp_read_json(struct neighbours *neighbours, int listing, const struct text *document);

#endif
