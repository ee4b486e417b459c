/* The formats of a list of neighbours. */
#ifndef TOPOPIPE_LLDP_FORMATS_H
#define TOPOPIPE_LLDP_FORMATS_H

#include <jansson.h>

#include "fabric/lldp/neighbours.h"
#include "fabric/replies/replies.h"

/* What all files have listed so far. Start one with `replies` and `neighbours.texts.arena` set. */
struct lldp_outputs {
	struct replies replies;
	struct neighbours neighbours;
	const char *refusal; /* of the first output that could not be read */
};

/* Its reader is a struct lldp_outputs. */
extern const struct reply_format lldp_reply_format;

/* The state of reading a format line by line. Start one with its first two members. */
struct lldp_text {
	struct neighbours *neighbours;
	int listing;
	struct entry entry; /* the current one, if it has an interface */
	bool is_cut;	    /* the current line has no end */
	bool follows_key;   /* the line before it was of lldpd's keyvalue */

	/* lldptool's */
	const char *next_interface;
	int tlv;
	bool has_value; /* of that, or it is of no use */
	bool lacks_interface;
	int entry_count;
};

/* Adds the current entry. */
void lldp_finish_text(struct lldp_text *text);

/* Each format has two functions: whether only it has such a line, and how it reads any line. */
bool is_lldpd_line(const char *line);
void read_lldpd_line(struct lldp_text *text, const char *line);
bool is_lldptool_line(const char *line);
void read_lldptool_line(struct lldp_text *text, const char *line);

/* lldptool does not name the port. This is the one that a line above its output names, or NULL. */
const char *lldptool_interface_in(struct neighbours *neighbours, const char *line,
				  const char *named_before);

/* Reads a whole document, whose format one of its keys shows. Returns whether one did. */
bool lldp_read_json(struct neighbours *neighbours, int listing, json_t *root);

/*
 * Gives XML the shape of lldpd's json0 and of Junos's JSON: each child is in a list under its name,
 * and text is under "value". Sets `root` to NULL where it is damaged. Fails only without libxml2.
 */
bool lldp_parse_xml(const struct text *document, json_t **root, struct input *input);

#endif
