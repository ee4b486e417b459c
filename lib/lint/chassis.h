/* Directors: one chassis, whose chips a scan shows as switches of their own. */
#ifndef TOPOPIPE_LINT_CHASSIS_H
#define TOPOPIPE_LINT_CHASSIS_H

#include "graph/cabling.h"

/* By switch: a number that the chips of one director share, or NONE. */
const int *find_chassis(struct arena *arena, const struct cabling *cabling);

/* Whether a switch is a chip that is cabled to no switch outside its director. */
bool is_inner_chip(const struct cabling *cabling, const int *chassis, int s);

#endif
