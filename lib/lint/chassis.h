/* Directors: one chassis, whose chips a scan shows as switches of their own. */
#ifndef TOPOPIPE_LINT_CHASSIS_H
#define TOPOPIPE_LINT_CHASSIS_H

#include "graph/cabling.h"

/* What "MF0;core:MCS8500/L16/U2" says: "core", 'l', 16 and 2. */
struct chip {
	const char *chassis;
	char board; /* 'l' for a line board, 's' for a spine board */
	int slot, number;
};

/* False where the node's description is not that of a director's chip. */
bool read_chip(struct arena *arena, const struct entity *node, struct chip *chip);

/* By switch: a number that the chips of one director share, or NONE. */
const int *find_chassis(struct arena *arena, const struct cabling *cabling);

/* Whether a switch is a chip that is cabled to no switch outside its director. */
bool is_inner_chip(const struct cabling *cabling, const int *chassis, int s);

#endif
