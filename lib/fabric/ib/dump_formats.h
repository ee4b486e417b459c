/* What dump_read() shares with the reader of each format. */
#ifndef TOPOPIPE_DUMP_FORMATS_H
#define TOPOPIPE_DUMP_FORMATS_H

#include "base/parse.h"
#include "fabric/scan/scan.h"

/* What a format's reader made of a line. */
enum line_verdict { LINE_FOREIGN, LINE_READ, LINE_DAMAGED };

/* The state of reading one file. */
struct dump {
	struct scan *scan;
	struct input *input;
	struct arena *scratch;
	const char *damage; /* what is wrong, with LINE_DAMAGED */
	int records;
	int stray_line; /* unknown text since the last line that was read, or 0 */

	/* ibnetdiscover */
	int device;	   /* whose port lines these are, or NONE */
	int preamble_line; /* where the lines before the next header began, or 0 */
	bool in_chassis;
	uint64_t system_guid, port_guid;

	/* ibnetdiscover --ports */
	struct ambiguous_row *ambiguous;
	int ambiguous_count;

	/* iblinkinfo */
	struct link_row *rows;
	int row_count;
	struct {
		enum kind kind;
		uint64_t guid;
		const char *description;
	} section;

	/* opensm-subnet.lst and ibdiagnet2.lst */
	struct {
		int row_count;
		struct guid_map far_ends;
		bool has_repeats; /* a cable has come from both its ends */
		bool is_ibdiagnets;
	} list;
};

static inline enum line_verdict damaged(struct dump *dump, const char *what)
{
	dump->damage = what;
	return LINE_DAMAGED;
}

/* Takes a node type as the formats with a row for each port write it. */
static inline bool take_kind(const char **at, enum kind *kind)
{
	if (take(at, "sw"))
		*kind = KIND_SWITCH;
	else if (take(at, "ca"))
		*kind = KIND_ADAPTER;
	else if (take(at, "rt"))
		*kind = KIND_ROUTER;
	else
		return false;
	return true;
}

/* Each takes a line less its leading blanks. */
enum line_verdict ibnetdiscover_line(struct dump *dump, const char *line);
enum line_verdict ibnetdiscover_ports_line(struct dump *dump, const char *line);
enum line_verdict iblinkinfo_line(struct dump *dump, const char *line);
enum line_verdict subnet_list_line(struct dump *dump, const char *line);
void subnet_list_comment(struct dump *dump, const char *line);

/* What has to wait for the end of the file. */
void ibnetdiscover_ports_finish(struct dump *dump);
bool iblinkinfo_finish(struct dump *dump);

/* Where ibdiagnet has listed each cable once, adds it from its other end. */
void subnet_list_finish(struct dump *dump);

#endif
