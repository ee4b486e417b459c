/*
 * Writes one JSON document, with a line for each member and for each element of a member.
 *
 * A `key` needs no escapes, and is NULL inside an array. The caller checks the stream.
 * The names must not be Jansson's: a command that links both would call ours in its place.
 */
#ifndef TOPOPIPE_JSON_H
#define TOPOPIPE_JSON_H

#include <stdio.h>

#include "base/names.h"
#include "base/text.h"

struct json {
	struct arena scratch; /* for the caller too, until json_finish() */

	/* Private. */
	FILE *file;
	struct text text, closers;
	bool follows; /* a value has come since the last bracket was opened */
};

/* Opens the document's object, with `format` as its first member. */
void json_start(struct json *json, FILE *file, const char *format);

/* Closes all that is open. */
void json_finish(struct json *json);

/* Each opens what the next json_close() closes. */
void json_open_object(struct json *json, const char *key);
void json_open_array(struct json *json, const char *key);
void json_close(struct json *json);

/* NULL, NONE and a real that is not positive are null. */
void json_add_string(struct json *json, const char *key, const char *string);
void json_add_count(struct json *json, const char *key, int count);
void json_add_real(struct json *json, const char *key, double real);
void json_add_bool(struct json *json, const char *key, bool value);
void json_add_strings(struct json *json, const char *key, struct strings strings);

/* Starts a member or element, and returns the text that the caller adds its value to. */
struct text *json_start_value(struct json *json, const char *key);

#endif
