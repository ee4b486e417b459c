/* Which links are slower than others that should be like them. */
#ifndef TOPOPIPE_LINT_LINK_RATES_H
#define TOPOPIPE_LINT_LINK_RATES_H

#include "lint/checks.h"

struct pace {
	const char *relation; /* most links "beside" or "like" it are faster; NULL where none are */
	int example;	      /* one of those */
	bool has_fallen_back; /* to a rate that no older device explains */
};

/* By link. */
const struct pace *compare_rates(struct linter *linter);

#endif
