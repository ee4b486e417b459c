/* The steps from which each way of matching two graphs is made. */
#ifndef TOPOPIPE_SAME_PAIRING_H
#define TOPOPIPE_SAME_PAIRING_H

#include "same/cables.h"
#include "same/labels.h"

int thing_count(const struct side *side, enum thing thing);

/* Does nothing where either of the two has a match already. */
void set_match(struct side *sides, enum thing thing, int old, int new);

/* A rule spells what a thing shares with its match, or returns false where it does not apply. */
typedef bool match_rule(const struct side *side, int index, struct text *key);

/* Pairs the things that have no match yet and have equal keys; several with one key, in order. */
void pair_by_rule(struct side *sides, enum thing thing, match_rule *spell);

/* Parts of a key. Each returns false for NULL or NONE. */
bool key_add_word(struct text *key, const char *word);
bool key_add_number(struct text *key, int number);

/* A number that a thing shares with its match, or NONE where it has none. */
int shared_number(const struct side *side, enum thing thing, int index);

/* Nodes by ID, and hosts by their exact names. */
void pair_ids(struct side *sides);

/* Plugs by their nodes and the numbers of their ports. */
void pair_ports(struct side *sides);

/* Links by both their plugs. */
void pair_links(struct side *sides);

/* Switches that have no match, by the plugs at the far ends of their cables. False if none. */
bool pair_replaced_switches(struct side *sides);

/* A round of that finds the switches of one more level, and no fabric has more levels. */
enum { REPLACEMENT_ROUNDS = 5 };

void match_by_hardware(struct arena *arena, struct side *sides);
void match_by_names(struct arena *arena, struct side *sides, const struct renames *renames);

/* The ways to read a label such as "1/4/2" as the number of a port. */
enum reading {
	READ_ALL,  /* 1/4/2 */
	READ_LAST, /* 2 */
	READ_TWIN, /* 8: the second port of the fourth cage, with two ports a cage */
	READ_CAGE, /* 4 */
	READING_COUNT
};

/* A label that some ports of either graph have. */
struct port_spelling {
	int id;
	struct label_parts parts;
	int form;		   /* an id for parts.form, or NONE */
	int values[READING_COUNT]; /* a number itself, a higher id for several, or NONE */
	bool is_index; /* a bare number from LLDP, which need not be that on the panel */
	int uses[2];   /* by age */
};

/* Fills in the sides' ports, with no schemes yet. Returns the number of spellings. */
int spell_ports(struct arena *arena, struct side *sides);

/* Pairs ports by their labels, on all devices that have a match. */
void pair_ports_by_label(struct side *sides, int spelling_count);

/* Pairs the ports whose labels cannot be compared, by what they are cabled to. */
void pair_ports_by_cable(struct side *sides);

#endif
