/*
 * Reads the nodes that kubectl prints.
 *
 * Jansson parses one node at a time, since a whole list would take several times its size in
 * memory. So this file steps over the list's own brackets and commas, and over nothing else.
 */
#include <jansson.h>
#include <stdlib.h>

#include "base/file_kind.h"
#include "base/hostlist.h"
#include "base/parse.h"
#include "kube/labels.h"

#define EXPECTED "the output of 'kubectl get nodes -o json'"
#define SPACE " \t\r\n"

enum {
	OBJECT_LIMIT = 2 * 1024 * 1024,	 /* etcd stores no object of over 1.5 MiB */
	NODE_LIMIT = 200000,		 /* forty times what Kubernetes is made for */
	SIZE_LIMIT = 1024 * 1024 * 1024, /* 70,000 nodes of 15 kB */
	VALUE_LIMIT = 4096,		 /* Slinky's annotation is the longest that we keep */
	TITLE_LIMIT = 100,		 /* lines: room for a login banner and a prompt */
};

struct node_reader {
	struct cluster *cluster;
	struct input *input;
	size_t size; /* of the JSON so far */
};

static bool refuse_size(struct node_reader *reader)
{
	return input_error(reader->input, "the JSON is past the limit of 1 GiB");
}

static bool refuse(struct node_reader *reader, int lines_on, const char *why)
{
	struct input *input = reader->input;

	if (reader->size > SIZE_LIMIT)
		return refuse_size(reader);
	if (input->kind && strcmp(input->kind->reader, "kube2graph") != 0)
		return input_refuse(input, EXPECTED);
	input->line += lines_on;
	return input_error(input, "%s", why);
}

static void skip(struct node_reader *reader, size_t length)
{
	input_skip(reader->input, length);
	reader->size += length;
}

/* Skips white space, and then `wanted` if that comes next. */
static bool take_byte(struct node_reader *reader, char wanted)
{
	size_t length, space;
	const char *bytes;

	do {
		bytes = input_bytes(reader->input, 1, &length);
		space = strspn(bytes, SPACE);
		skip(reader, space);
	} while (length > 0 && space == length && reader->size <= SIZE_LIMIT);
	if (bytes[space] != wanted)
		return false;
	skip(reader, 1);
	return true;
}

static bool refuse_cut(struct node_reader *reader, int lines_on)
{
	return refuse(reader, lines_on, "the JSON is cut short; did kubectl fail?");
}

static bool expect(struct node_reader *reader, char wanted)
{
	size_t length;

	if (take_byte(reader, wanted))
		return true;
	input_bytes(reader->input, 1, &length);
	if (length == 0)
		return refuse_cut(reader, 1);
	return refuse(reader, 1,
		      arena_printf(reader->cluster->arena, "bad JSON: '%c' expected", wanted));
}

/* The next value, which the caller releases; or NULL. */
static json_t *load(struct node_reader *reader)
{
	size_t length;
	const char *bytes = input_bytes(reader->input, OBJECT_LIMIT, &length);
	size_t window = length < OBJECT_LIMIT ? length : OBJECT_LIMIT;
	json_error_t error;

	if (reader->size > SIZE_LIMIT) {
		refuse_size(reader);
		return NULL;
	}

	json_t *value = json_loadb(bytes, window,
				   JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL |
					   JSON_DECODE_INT_AS_REAL,
				   &error);

	if (value)
		skip(reader, (size_t)error.position);
	else if ((size_t)error.position < window)
		refuse(reader, error.line,
		       arena_printf(reader->cluster->arena, "bad JSON: %s", error.text));
	else if (window == OBJECT_LIMIT)
		refuse(reader, 1, "one object is past the limit of 2 MiB; is this the right file?");
	else
		refuse_cut(reader, error.line);
	return value;
}

/* The string of that key; NULL where there is none, or it is empty. */
static const char *string_at(const json_t *object, const char *key)
{
	const char *string = json_string_value(json_object_get(object, key));

	return string && *string ? string : NULL;
}

static bool keep_label(struct node_reader *reader, struct kube_node *node, const char *key,
		       const json_t *value)
{
	const char *string = json_string_value(value);

	if (!string || json_string_length(value) > VALUE_LIMIT)
		return refuse(reader, 1,
			      arena_printf(reader->cluster->arena,
					   "%s of the node %s is not a string, or is too long", key,
					   node->name));
	if (*string)
		node->labels = tags_set(reader->cluster->arena, node->labels, key, string);
	return true;
}

static bool keep_labels(struct node_reader *reader, struct kube_node *node, const json_t *metadata)
{
	json_t *labels = json_object_get(metadata, "labels"), *value;
	const char *key;

	json_object_foreach(labels, key, value)
	{
		if (names_find(&reader->cluster->keys, key) != NONE &&
		    !keep_label(reader, node, key, value))
			return false;
	}
	value = json_object_get(json_object_get(metadata, "annotations"), SLINKY_KEY);
	return !value || keep_label(reader, node, SLINKY_KEY, value);
}

static bool refuse_kind(struct node_reader *reader, const char *kind)
{
	return refuse(reader, 1,
		      arena_printf(reader->cluster->arena,
				   "this is a %.80s, not a Node; give " EXPECTED, kind));
}

/* The items of the API's own NodeList have no kind. */
static bool add_node(struct node_reader *reader, const char *kind, const json_t *metadata)
{
	struct cluster *cluster = reader->cluster;
	const char *name = string_at(metadata, "name"), *uid = string_at(metadata, "uid");

	if (kind && strcmp(kind, "Node") != 0)
		return refuse_kind(reader, kind);
	if (!name || strlen(name) > HOST_NAME_LIMIT || (uid && strlen(uid) > VALUE_LIMIT))
		return refuse(reader, 1, "a node has no valid name or uid; give " EXPECTED);
	if (cluster->count == NODE_LIMIT)
		return refuse(reader, 1, "the list is past the limit of 200,000 nodes");
	if (names_add(&cluster->index, name) != cluster->count)
		return refuse(reader, 1,
			      arena_printf(cluster->arena, "the node %s is listed twice", name));
	cluster->nodes = arena_grow(cluster->arena, cluster->nodes, (size_t)cluster->count + 1,
				    sizeof *cluster->nodes);
	cluster->nodes[cluster->count] =
		(struct kube_node){cluster->index.at[cluster->count],
				   uid ? arena_strdup(cluster->arena, uid) : NULL, NO_TAGS};
	return keep_labels(reader, &cluster->nodes[cluster->count++], metadata);
}

static bool read_items(struct node_reader *reader)
{
	if (!expect(reader, '['))
		return false;
	if (take_byte(reader, ']'))
		return true;
	do {
		json_t *item = load(reader);
		bool ok = item && add_node(reader, string_at(item, "kind"),
					   json_object_get(item, "metadata"));

		json_decref(item);
		if (!ok)
			return false;
	} while (take_byte(reader, ','));
	return expect(reader, ']');
}

/* What tells whether an object is a list of nodes, or one node. */
struct object_head {
	json_t *kind, *metadata;
	bool has_items;
};

static bool read_member(struct node_reader *reader, const char *key, struct object_head *head)
{
	if (!key)
		return refuse(reader, 1, "bad JSON: a key expected");
	if (!expect(reader, ':'))
		return false;
	if (strcmp(key, "items") == 0)
		return head->has_items = read_items(reader);

	json_t *value = load(reader);
	bool ok = value;

	if (strcmp(key, "kind") == 0 && !head->kind)
		head->kind = value;
	else if (strcmp(key, "metadata") == 0 && !head->metadata)
		head->metadata = value;
	else
		json_decref(value);
	return ok;
}

static bool check_head(struct node_reader *reader, const struct object_head *head)
{
	const char *kind = json_string_value(head->kind);

	if (!head->has_items)
		return kind ? add_node(reader, kind, head->metadata)
			    : input_refuse(reader->input, EXPECTED);
	if (kind && strcmp(kind, "List") != 0 && strcmp(kind, "NodeList") != 0)
		return refuse_kind(reader, kind);
	return !string_at(head->metadata, "continue") ||
	       refuse(reader, 1, "this is only one page of the list; give " EXPECTED);
}

/* Its opening brace has been taken. */
static bool read_object(struct node_reader *reader)
{
	struct object_head head = {0};
	bool ok = true;

	if (!take_byte(reader, '}')) {
		do {
			json_t *key = load(reader);

			ok = key && read_member(reader, json_string_value(key), &head);
			json_decref(key);
		} while (ok && take_byte(reader, ','));
		ok = ok && expect(reader, '}');
	}
	ok = ok && check_head(reader, &head);
	json_decref(head.kind);
	json_decref(head.metadata);
	return ok;
}

/* Skips the lines of a title or prompt. Returns whether an object follows, and takes its brace. */
static bool find_object(struct node_reader *reader, int *skipped)
{
	for (size_t length; *skipped < TITLE_LIMIT; ++*skipped) {
		const char *at = input_bytes(reader->input, 3, &length);
		bool is_utf16 = length > 1 && !at[1]; /* which input_line() explains */

		if (take(&at, "\xef\xbb\xbf"))
			skip(reader, 3);
		if (!is_utf16 && take_byte(reader, '{'))
			return true;
		if (!input_line(reader->input))
			break;
	}
	return false;
}

static bool ends_line(struct node_reader *reader)
{
	size_t length;
	const char *next = skip_blanks(input_bytes(reader->input, VALUE_LIMIT, &length));

	return strchr("\r\n{", *next) || refuse(reader, 1, "bad JSON: text follows its end");
}

static int compare_nodes(const void *a, const void *b)
{
	return natural_compare(((const struct kube_node *)a)->name,
			       ((const struct kube_node *)b)->name);
}

static void sort_nodes(struct cluster *cluster)
{
	qsort(cluster->nodes, cluster->count, sizeof *cluster->nodes, compare_nodes);
	cluster->index = (struct names){.arena = cluster->arena};
	for (int n = 0; n < cluster->count; n++)
		names_add(&cluster->index, cluster->nodes[n].name);
}

bool cluster_read(struct cluster *cluster, struct input *input)
{
	struct node_reader reader = {cluster, input};
	int before = cluster->count, objects = 0, skipped = 0;

	input->kind = input_peek_kind(input);
	for (; find_object(&reader, &skipped); objects++)
		if (!read_object(&reader) || !ends_line(&reader))
			return false;
	if (input->failed)
		return false;
	if (reader.size > SIZE_LIMIT)
		return refuse_size(&reader);
	if (objects == 0 || skipped == TITLE_LIMIT)
		return input_refuse(input, EXPECTED);
	if (cluster->count == before)
		return report_error(
			input->report,
			"%s: the list has no nodes; is kubectl set to the right cluster?",
			input->name);
	if (skipped > 0)
		report_warn(input->report, "files with text around their JSON", "it is skipped",
			    "%s", input->name);
	sort_nodes(cluster);
	return true;
}
