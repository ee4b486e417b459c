#include "slurm/release.h"

#include <string.h>

#include "base/parse.h"

bool parse_releases(const char *text, struct releases *releases)
{
	const char *at = text + strcspn(text, "0123456789");
	int year, month, patch = 0;

	if (!take_number(&at, 99, &year) || !take(&at, ".") || !take_number(&at, 12, &month))
		return false;

	bool exact = take(&at, ".") && take_number(&at, 99, &patch);

	releases->first = year * 10000 + month * 100 + patch;
	releases->end = releases->first + (exact ? 1 : 100);
	return true;
}
