/* The labels of ports: what they say, and which spellings mean the same. */
#ifndef TOPOPIPE_SAME_LABELS_H
#define TOPOPIPE_SAME_LABELS_H

#include <stdbool.h>

#include "base/text.h"

/* "7" for "Port 7" or "P7"; any other label as it is. */
const char *without_port_word(const char *label);

/*
 * Adds what the spellings of a port share: "Port 07", "P7" and "7" give "7", and "Et1/2", "Eth1/2"
 * and "Ethernet1/2" give "eth1/2". IDs and port numbers are made from this, so it must never
 * change.
 */
void text_add_lasting_key(struct text *text, const char *label);

/*
 * The same, to tell the ports of one device apart. It differs for "eth0", through which a switch is
 * managed, and "Ethernet0", which is the first port on its panel.
 */
void text_add_label_key(struct text *text, const char *label);

/* Whether a spreadsheet has made a date of a port such as 1/2: "2-Jan", "Jan-02" or "1/2/2025". */
bool label_is_date(const char *label);

/* Whether the label, as "bond0" or "Po1", stands for several ports, each of which has a cable. */
bool label_is_bond(const char *label);

enum { LABEL_NUMBER_LIMIT = 6 };

/* A label taken apart, to be compared with one from another source. */
struct label_parts {
	const char *key; /* as above, without the ".0" of a spreadsheet or the ".100" of a VLAN */

	/*
	 * The key with '#' for each number, such as "eth#/#". NULL where the label does not tell
	 * which port it is: a date, a MAC address, a bond, or words that describe the port.
	 */
	const char *form;
	int numbers[LABEL_NUMBER_LIMIT], count; /* a rate, as in "400GE1/0/1", is none of them */
};

struct label_parts label_split(struct arena *arena, const char *label);

#endif
