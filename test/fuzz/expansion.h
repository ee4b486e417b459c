/* For targets that read hostlists, where a few bytes can stand for a million names. */
#ifndef TOPOPIPE_FUZZ_EXPANSION_H
#define TOPOPIPE_FUZZ_EXPANSION_H

#include <math.h>

#include "base/input.h"
#include "base/parse.h"

/* Under the sanitizers each name is an allocation, and many more would look like a hang. */
enum { MOST_NAMES = 20000 };

/* How many choices there are from here to the closing bracket. */
static inline double count_choices(FILE *file)
{
	double choices = 0, low = -1, number = 0;

	for (int byte = 0; byte != ']' && byte != EOF;) {
		byte = getc(file);
		if (byte == '[') { /* the first was YAML's, or a mistake */
			choices = number = 0;
			low = -1;
		} else if (is_digit((char)byte)) {
			number = number * 10 + (byte - '0');
		} else if (byte == '-') {
			low = number;
			number = 0;
		} else if (byte == ',' || byte == ']') {
			choices += 1 + (low < 0 ? 0 : fmax(number - low, 0));
			low = -1;
			number = 0;
		}
	}
	return choices;
}

/* Whether the brackets of an input that has not been read yet stand for too many names. */
static inline bool expands_too_far(struct input *input)
{
	double names = 0, item = 1;

	for (int byte; (byte = getc(input->file)) != EOF;) {
		if (byte == '[')
			names += item *= count_choices(input->file);
		else if (byte == ',' || byte == ' ')
			item = 1;
	}
	rewind(input->file);
	return names > MOST_NAMES;
}

#endif
