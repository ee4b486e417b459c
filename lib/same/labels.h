/* The labels of ports: which spellings mean the same. */
#ifndef TOPOPIPE_SAME_LABELS_H
#define TOPOPIPE_SAME_LABELS_H

#include "base/text.h"

/* "7" for "Port 7" or "P7"; any other label as it is. */
const char *without_port_word(const char *label);

/*
 * Adds what the spellings of a port share: "Port 07", "P7" and "7" give "7", and "Et1/2", "Eth1/2"
 * and "Ethernet1/2" give "eth1/2".
 */
void text_add_label_key(struct text *text, const char *label);

/* The same as a string of its own. */
const char *label_key(struct arena *arena, const char *label);

#endif
