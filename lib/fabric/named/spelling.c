#include "fabric/named/spelling.h"

#include "base/parse.h"

#define DIGITS "0123456789"

/* The first byte of a made-up GUID. It marks a local group address, which no device is given. */
enum { MADE_UP_BYTE = 0x03 };

/* FNV-1a, over the string in lower case and its NUL. */
static uint64_t hash_more(uint64_t hash, const char *string)
{
	do
		hash = (hash ^ (unsigned char)to_lower(*string)) * 0x100000001b3;
	while (*string++);
	return hash;
}

uint64_t guid_from_name(const char *name, const char *port)
{
	uint64_t hash = hash_more(0xcbf29ce484222325, name);

	if (port)
		hash = hash_more(hash, port);
	return (uint64_t)MADE_UP_BYTE << 56 | ((hash ^ hash >> 56) & UINT64_MAX >> 8);
}

bool is_guid_from_name(uint64_t guid)
{
	return guid >> 56 == MADE_UP_BYTE;
}

enum { MOST_NUMBERS = 4 };

/* How labels number their ports. Each row has a range of its own, after that of the row above. */
static const int numberings[][MOST_NUMBERS + 1] = {
	{2048},	       /* swp7, Ethernet504 */
	{128, 128},    /* swp7s1, Ethernet1/7 */
	{4, 129, 9},   /* Ethernet1/7/1, Gi1/0/7 where it is low */
	{36, 4, 65},   /* Blade 16_Port 2/20, xe-0/0/47 */
	{19, 65, 9},   /* Ethernet12/36/1 */
	{2, 2, 96, 8}, /* et-0/0/7:1 */
};

/* Fills in the label's numbers and returns how many it has, or 0 where they are too many or big. */
static int numbers_in(const char *label, int numbers[MOST_NUMBERS])
{
	int count = 0;

	while (*(label += strcspn(label, DIGITS)))
		if (count == MOST_NUMBERS || !take_number(&label, PORT_LIMIT, &numbers[count++]))
			return 0;
	return count;
}

static int hashed_port(const char *label)
{
	struct arena scratch = {0};
	struct text key = {.arena = &scratch};

	text_add_lasting_key(&key, label);

	uint64_t hash = guid_from_name(text_string(&key), NULL);

	arena_free(&scratch);
	return FIRST_HASHED_PORT + (int)(hash % (PORT_LIMIT + 1 - FIRST_HASHED_PORT));
}

int port_from_label(const char *label)
{
	int numbers[MOST_NUMBERS] = {0}, count = numbers_in(label, numbers), start = 0;

	for (int row = 0; row < COUNT_OF(numberings); row++) {
		const int *limits = numberings[row];
		int size = 1, position = 0, i = 0;
		bool fits = true;

		for (; limits[i]; i++) {
			fits &= numbers[i] < limits[i];
			position = position * limits[i] + numbers[i] % limits[i];
			size *= limits[i];
		}
		if (fits && i == count && start + position > 0) /* port 0 is the switch itself */
			return start + position;
		start += size;
	}
	return hashed_port(label);
}
