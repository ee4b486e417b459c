#include "graph/rate.h"

#include "base/parse.h"
#include "graph/tags.h"

/* Gb/s on one lane. */
static const struct {
	char name[8];
	double signalling, data;
} speeds[SPEED_COUNT] = {
	[SPEED_SDR] = {"SDR", 2.5, 2},	       [SPEED_DDR] = {"DDR", 5, 4},
	[SPEED_QDR] = {"QDR", 10, 8},	       [SPEED_FDR10] = {"FDR10", 10.3125, 10},
	[SPEED_FDR] = {"FDR", 14.0625, 13.64}, [SPEED_EDR] = {"EDR", 25.78125, 25},
	[SPEED_HDR] = {"HDR", 53.125, 50},     [SPEED_NDR] = {"NDR", 106.25, 100},
	[SPEED_XDR] = {"XDR", 212.5, 200},
};

bool take_rate(const char **at, struct rate *rate)
{
	const char *next = *at;
	int width = 0;
	size_t length = 0;
	char name[sizeof speeds[0].name] = "";

	if (!take(&next, "??") && !(take_number(&next, WIDTH_LIMIT, &width) && take(&next, "x")))
		return false;
	next = skip_blanks(next);
	for (; is_letter(next[length]) || is_digit(next[length]) || next[length] == '?'; length++)
		if (length < sizeof name)
			name[length] = (char)(next[length] >= 'a' ? next[length] - 'a' + 'A'
								  : next[length]);
	if (length < strlen("SDR"))
		return false;
	*rate = (struct rate){.width = (unsigned char)width};
	for (int speed = SPEED_SDR; speed < SPEED_COUNT; speed++)
		if (memcmp(name, speeds[speed].name, sizeof name) == 0)
			rate->speed = (unsigned char)speed;
	*at = next + length;
	return true;
}

enum speed speed_from_signalling(double gbps)
{
	const double tolerance = 0.02; /* rounding in print, yet less than QDR to FDR10 */

	for (int speed = SPEED_SDR; speed < SPEED_COUNT; speed++)
		if (gbps > speeds[speed].signalling * (1 - tolerance) &&
		    gbps < speeds[speed].signalling * (1 + tolerance))
			return speed;
	return SPEED_UNKNOWN;
}

struct rate rate_agree(struct rate a, struct rate b)
{
	return (struct rate){lower_known(a.width, b.width), lower_known(a.speed, b.speed)};
}

const char *speed_name(enum speed speed)
{
	return speed != SPEED_UNKNOWN ? speeds[speed].name : NULL;
}

const char *rate_tags(struct arena *arena, struct rate rate)
{
	const char *tags = tags_set(arena, NO_TAGS, "speed", speed_name(rate.speed));

	if (rate.width != 0)
		tags = tags_set_int(arena, tags, "width", rate.width);
	if (rate.width != 0 && rate.speed != SPEED_UNKNOWN)
		tags = tags_set_real(arena, tags, "gbps", rate.width * speeds[rate.speed].data);
	return tags;
}
