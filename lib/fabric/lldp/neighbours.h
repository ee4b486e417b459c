/* What each system says that it hears, in whatever format it said so. */
#ifndef TOPOPIPE_LLDP_NEIGHBOURS_H
#define TOPOPIPE_LLDP_NEIGHBOURS_H

#include "base/names.h"

/* Some of LLDP's bits for what a system does. */
enum { CAPABLE_BRIDGE = 1 << 2, CAPABLE_ROUTER = 1 << 4, CAPABLE_STATION = 1 << 7 };

/* The label of a port that no output names starts with this. */
#define UNKNOWN_PORT "?"

/* One entry of a system's list, as the output has it. What it lacks is NULL or empty. */
struct entry {
	const char *interface; /* the system's own port */
	const char *via;       /* the protocol; none where the entry describes the system itself */
	const char *chassis_id, *name;
	const char *port_id_type, *port_id, *port_description;
	const char *medium; /* such as "1000BaseTFD" */
	int capabilities;   /* those that are enabled */
	bool may_lack_port_id;
};

/* One system's output in one file. */
struct listing {
	const char *system;		    /* as the framing or the file's name has it */
	const char *own_name, *own_chassis; /* as it calls itself, or NULL */
	bool is_switch;			    /* the format is a switch's */
	bool is_known;			    /* it is in a format that we read */
	bool is_damaged;
	bool is_off; /* it could not be reached */
	bool has_several_systems;
	int pass; /* goes up wherever the output of another command may start */
};

struct neighbour {
	int listing, pass;
	const char *near_label, *far_label;
	const char *chassis_id, *name; /* one of them may be empty */
	float gbps;		       /* 0 where unknown */
	bool has_port_name;	       /* far_label is what the far system calls that port */
	bool has_port_address;	       /* it sent a MAC address as the port's ID */
	bool has_unnamed_rate; /* it sent a medium that has no name here, as the fastest ports do */
	bool forwards;	       /* it says that it is a bridge or a router */
	bool is_station;       /* it says that it is a station, and neither of those */
};

/* Start one with `texts.arena` set. */
struct neighbours {
	struct names texts; /* owns every string */
	struct listing *listings;
	struct neighbour *at;
	int listing_count, count;
};

/* Returns the new listing's index. */
int neighbours_add_listing(struct neighbours *neighbours);

/* A copy of `text` that lasts, less blanks and quotes around it. NULL gives "". */
const char *neighbours_keep(struct neighbours *neighbours, const char *text);

/* An entry that names no neighbour or no port marks its listing as damaged. */
void neighbours_add(struct neighbours *neighbours, int listing, const struct entry *entry);

/* The bits for words such as "Bridge, Router" or "Station Only", or for letters such as "BR". */
int capabilities_in(const char *words);

/* Whether a listing's neighbours, from position `first` on, cannot all be those of one system. */
bool neighbours_are_of_several(const struct neighbours *neighbours, int listing, int first);

#endif
