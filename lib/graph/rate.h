/* InfiniBand link widths and speeds, and the data rates that they give. */
#ifndef TOPOPIPE_RATE_H
#define TOPOPIPE_RATE_H

#include <stdbool.h>

#include "base/arena.h"

enum speed {
	SPEED_UNKNOWN,
	SPEED_SDR,
	SPEED_DDR,
	SPEED_QDR,
	SPEED_FDR10,
	SPEED_FDR,
	SPEED_EDR,
	SPEED_HDR,
	SPEED_NDR,
	SPEED_XDR,
	SPEED_COUNT
};

enum { WIDTH_LIMIT = 12 };

/* Zero in either part means unknown. */
struct rate {
	unsigned char width; /* lanes */
	unsigned char speed; /* an enum speed */
};

/*
 * Takes "4xHDR" or "4x HDR". Question marks in either part, and a speed newer than this table,
 * give unknown.
 */
bool take_rate(const char **at, struct rate *rate);

/* The speed whose lanes signal at about `gbps`. QDR and FDR10 both say 10: that gives QDR. */
enum speed speed_from_signalling(double gbps);

/* The lower of two numbers, where zero means unknown. */
static inline unsigned char lower_known(unsigned char a, unsigned char b)
{
	return a == 0 || (b != 0 && b < a) ? b : a;
}

/* One rate for a cable whose two ends report these: known beats unknown, then the lower wins. */
struct rate rate_agree(struct rate a, struct rate b);

/* A speed's name, such as "HDR", or NULL where it is unknown. */
const char *speed_name(enum speed speed);

/* A link's tags: gbps=, speed= and width=, as far as they are known. */
const char *rate_tags(struct arena *arena, struct rate rate);

#endif
