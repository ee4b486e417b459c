/* Sums by id, which cost only as much to read and to clear as was added. */
#ifndef TOPOPIPE_TALLY_H
#define TOPOPIPE_TALLY_H

#include "base/ints.h"

struct tally {
	int *sum;	 /* by id */
	struct ints ids; /* those with a sum, in order of arrival */
};

/* For ids from 0 to count - 1. */
static inline struct tally tally_create(struct arena *arena, int count)
{
	return (struct tally){ints_filled(arena, count, 0), {ints_filled(arena, count, 0), 0}};
}

/* `amount` is positive. An id of NONE is passed over. */
static inline void tally_add(struct tally *tally, int id, int amount)
{
	if (id == NONE)
		return;
	if (tally->sum[id] == 0)
		tally->ids.at[tally->ids.count++] = id;
	tally->sum[id] += amount;
}

static inline void tally_clear(struct tally *tally)
{
	while (tally->ids.count > 0)
		tally->sum[tally->ids.at[--tally->ids.count]] = 0;
}

/* The two greatest sums. Of equals, the least id is first; it is NONE in an empty tally. */
struct lead {
	int id, sum, second_sum;
};

static inline struct lead tally_lead(const struct tally *tally)
{
	struct lead lead = {NONE, 0, 0};

	for (int i = 0; i < tally->ids.count; i++) {
		int id = tally->ids.at[i], sum = tally->sum[id];

		if (sum > lead.sum || (sum == lead.sum && id < lead.id))
			lead = (struct lead){id, sum, lead.sum};
		else
			lead.second_sum = max_int(lead.second_sum, sum);
	}
	return lead;
}

#endif
