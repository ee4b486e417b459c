/* The steps from which each way of matching two graphs is made. */
#ifndef TOPOPIPE_SAME_PAIRING_H
#define TOPOPIPE_SAME_PAIRING_H

#include "same/cables.h"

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

void match_by_hardware(struct arena *arena, struct side *sides);
void match_by_names(struct arena *arena, struct side *sides);

#endif
