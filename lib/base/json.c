#include "base/json.h"

#include <math.h>

#include "base/output.h"

struct text *json_start_value(struct json *json, const char *key)
{
	output_text_if_full(json->file, &json->text);
	if (json->follows)
		text_add_char(&json->text, ',');
	if (json->closers.length == (key ? 1 : 2))
		text_add_char(&json->text, '\n');
	if (key) {
		text_add_char(&json->text, '"');
		text_add(&json->text, key);
		text_add(&json->text, "\":");
	}
	json->follows = true;
	return &json->text;
}

static void open_with(struct json *json, const char *key, const char *brackets)
{
	text_add_char(json_start_value(json, key), brackets[0]);
	text_add_char(&json->closers, brackets[1]);
	json->follows = false;
}

void json_start(struct json *json, FILE *file, const char *format)
{
	*json = (struct json){.file = file};
	json->text.arena = json->closers.arena = &json->scratch;
	json_open_object(json, NULL);
	json_add_string(json, "format", format);
}

void json_finish(struct json *json)
{
	while (json->closers.length > 0)
		json_close(json);
	text_add_char(&json->text, '\n');
	output_text(json->file, &json->text);
	arena_free(&json->scratch);
}

void json_open_object(struct json *json, const char *key)
{
	open_with(json, key, "{}");
}

void json_open_array(struct json *json, const char *key)
{
	open_with(json, key, "[]");
}

void json_close(struct json *json)
{
	text_add_char(&json->text, json->closers.bytes[--json->closers.length]);
	json->follows = true;
}

void json_add_string(struct json *json, const char *key, const char *string)
{
	if (string)
		text_add_json(json_start_value(json, key), string);
	else
		text_add(json_start_value(json, key), "null");
}

void json_add_count(struct json *json, const char *key, int count)
{
	if (count != NONE)
		text_add_number(json_start_value(json, key), count);
	else
		json_add_string(json, key, NULL);
}

void json_add_real(struct json *json, const char *key, double real)
{
	if (real > 0 && isfinite(real))
		text_printf(json_start_value(json, key), "%g", real);
	else
		json_add_string(json, key, NULL);
}

void json_add_bool(struct json *json, const char *key, bool value)
{
	text_add(json_start_value(json, key), value ? "true" : "false");
}

void json_add_strings(struct json *json, const char *key, struct strings strings)
{
	json_open_array(json, key);
	for (int i = 0; i < strings.count; i++)
		json_add_string(json, NULL, strings.at[i]);
	json_close(json);
}
