/*
 * netloc_read(). A file has these lines, where PARTITIONS are indexes with colons between:
 *
 *   the version, the subnet, the hwloc directory or nothing, and the number of nodes, a line each
 *   ID,LID,TYPE,PARTITIONS,'DESCRIPTION',HOST                         for each node
 *   ID, then for each neighbour ID,GBITS,PARTITIONS,COUNT and COUNT times
 *     LINK,PORT,PORT,WIDTH,SPEED,GBITS,'OWN' - 'PEER',LINK,PARTITIONS  for each node
 *   the names of the partitions, or nothing
 *   ID,ID,LINK...                                                     for each path
 */
#include "fabric/netloc/netloc.h"

#include <limits.h>

#include "base/guid_map.h"
#include "base/hostlist.h"
#include "base/parse.h"

#define ID_LETTERS "0123456789abcdefABCDEF:"

enum { ID_LENGTH = sizeof "0002:c903:0000:1010" - 1, NETLOC_PORT_LIMIT = 254 };

/* The state of reading one file. */
struct reader {
	struct netloc *netloc;
	struct input *input;
	struct arena scratch;
	char *line;		    /* the next one that is not blank, or NULL */
	struct guid_map node_of_id; /* in this file */
	struct guid_map link_of_id;
	int highest_partition;
};

static void advance(struct reader *reader)
{
	do
		reader->line = input_line(reader->input);
	while (reader->line && !*(reader->line = trim(reader->line)));
}

static bool damaged(struct reader *reader, const char *what)
{
	bool is_cut = !reader->line || reader->input->unfinished;

	return input_error(
		reader->input,
		"%s; copy the file again, or make the graph from ib-raw/ with ib-extract",
		is_cut ? "the file is cut short" : what);
}

static bool starts_with_id(const char *line)
{
	return line && strspn(line, ID_LETTERS) == ID_LENGTH && line[4] == ':';
}

/* Cuts off the text up to the next comma. `*rest` is NULL after the last field. */
static char *next_field(char **rest)
{
	static char nothing[1];
	char *field = *rest;

	if (!field)
		return nothing;
	*rest = strchr(field, ',');
	if (*rest)
		*(*rest)++ = '\0';
	return trim(field);
}

static bool number_field(char **rest, int most, int *number)
{
	return parse_number(next_field(rest), most, number);
}

static bool node_field(const struct reader *reader, char **rest, int *node)
{
	uint64_t guid;

	*node = parse_guid(next_field(rest), &guid) ? guid_map_find(&reader->node_of_id, guid)
						    : NONE;
	return *node != NONE;
}

static bool partitions_field(struct reader *reader, char **rest, struct ints *partitions)
{
	bool has_field = *rest;
	const char *at = next_field(rest);

	for (int index; take_number(&at, INT_MAX, &index); take(&at, ":")) {
		ints_add(reader->netloc->arena, partitions, index);
		reader->highest_partition = max_int(reader->highest_partition, index);
	}
	return has_field && !*at;
}

static void add_hwloc_directory(struct reader *reader, const char *directory)
{
	struct netloc *netloc = reader->netloc;
	const char *file = reader->input->name;
	int length = *directory != '/' ? (int)(path_tail(file) - file) : 0;

	strings_add(netloc->arena, &netloc->hwloc_directories,
		    arena_printf(netloc->arena, "%.*s%s", length, file, directory));
}

/*
 * Passes over any title or prompt, up to the line that names the subnet. False at the end, and on
 * a line of data, which is an error.
 */
static bool find_header(struct reader *reader, int *version)
{
	for (*version = NONE; reader->line && !starts_with_id(reader->line); advance(reader))
		if (!parse_number(reader->line, INT_MAX, version))
			*version = NONE;
	if (reader->line && (reader->line[ID_LENGTH] || *version == NONE))
		return damaged(reader, "a header or a path is missing or damaged before this line");
	return reader->line;
}

static bool read_header(struct reader *reader, int version, int *node_count)
{
	struct netloc *netloc = reader->netloc;
	struct strings lines = {0};
	char *prefix = arena_strdup(netloc->arena, reader->line);

	if (version != 1)
		return input_error(reader->input, "unknown version %d of the nodes file", version);
	for (char *at = prefix; *at; at++)
		*at = to_lower(*at);
	netloc->subnets = arena_grow(netloc->arena, netloc->subnets, ++netloc->subnet_count,
				     sizeof *netloc->subnets);
	netloc->subnets[netloc->subnet_count - 1] = (struct netloc_subnet){prefix};
	for (advance(reader); reader->line && !starts_with_id(reader->line) && lines.count < 2;
	     advance(reader))
		strings_add(&reader->scratch, &lines, arena_strdup(&reader->scratch, reader->line));
	if (lines.count == 0 || !parse_number(lines.at[lines.count - 1], INT_MAX, node_count))
		return damaged(reader, "the number of nodes must come before this line");
	if (lines.count == 2)
		add_hwloc_directory(reader, lines.at[0]);
	return true;
}

static bool read_node(struct reader *reader)
{
	struct netloc *netloc = reader->netloc;
	struct netloc_node node = {.subnet = netloc->subnet_count - 1};
	char *rest = reader->line;
	int is_switch = 0;
	bool ok = parse_guid(next_field(&rest), &node.guid) &&
		  number_field(&rest, UINT16_MAX, &node.lid) &&
		  number_field(&rest, 1, &is_switch) &&
		  partitions_field(reader, &rest, &node.partitions);
	char *opening = ok && rest ? strchr(rest, '\'') : NULL;
	char *closing = opening ? strrchr(opening + 1, '\'') : NULL;
	const char *host = closing ? closing + 1 : "";

	if (!take(&host, ","))
		return damaged(reader,
			       "a node must read ID,LID,TYPE,PARTITIONS,'DESCRIPTION',HOST");
	if (guid_map_add(&reader->node_of_id, node.guid, netloc->node_count) != netloc->node_count)
		return damaged(reader, "this node is listed twice");
	node.kind = is_switch ? KIND_SWITCH : KIND_ADAPTER;
	node.description = arena_copy(netloc->arena, opening + 1, closing - opening - 1);
	node.host = arena_strdup(netloc->arena, skip_blanks(host));
	netloc->nodes = arena_grow(netloc->arena, netloc->nodes, ++netloc->node_count, sizeof node);
	netloc->nodes[netloc->node_count - 1] = node;
	return true;
}

/* Descriptions may hold commas and quotes, so step over those that the two nodes have. */
static bool skip_descriptions(char **rest, const char *own, const char *peer)
{
	const char *const parts[] = {"'", own, "' - '", peer};
	const char *at = *rest ? skip_blanks(*rest) : "";

	for (int i = 0; i < COUNT_OF(parts) && strncmp(at, parts[i], strlen(parts[i])) == 0; i++)
		at += strlen(parts[i]);
	while ((at = strchr(at, '\''))) {
		at++;
		if (take(&at, ",")) {
			*rest += at - *rest;
			return true;
		}
	}
	return false;
}

static bool read_link(struct reader *reader, char **rest, int from, int to)
{
	struct netloc *netloc = reader->netloc;
	struct netloc_link link = {.start.node = from, .finish.node = to};
	int id;

	if (!number_field(rest, INT_MAX, &id) ||
	    !number_field(rest, NETLOC_PORT_LIMIT, &link.start.port) ||
	    !number_field(rest, NETLOC_PORT_LIMIT, &link.finish.port))
		return false;

	const char *width = next_field(rest), *speed = next_field(rest);
	const char *rate = arena_printf(&reader->scratch, "%s%s", width, speed);

	take_rate(&rate, &link.rate);
	next_field(rest); /* the bandwidth, which netloc gets wrong */
	if (!skip_descriptions(rest, netloc->nodes[from].description,
			       netloc->nodes[to].description) ||
	    !number_field(rest, INT_MAX, &link.reverse) ||
	    !partitions_field(reader, rest, &link.partitions) ||
	    guid_map_add(&reader->link_of_id, id, netloc->link_count) != netloc->link_count)
		return false;
	netloc->links = arena_grow(netloc->arena, netloc->links, ++netloc->link_count, sizeof link);
	netloc->links[netloc->link_count - 1] = link;
	return true;
}

static bool read_neighbours(struct reader *reader)
{
	char *rest = reader->line;
	int node, neighbour, count;
	bool ok = node_field(reader, &rest, &node);

	while (ok && rest) {
		ok = node_field(reader, &rest, &neighbour);
		next_field(&rest); /* the bandwidth and partitions, which sum up the links' */
		next_field(&rest);
		ok = ok && number_field(&rest, NETLOC_PORT_LIMIT, &count);
		for (int i = 0; ok && i < count; i++)
			ok = read_link(reader, &rest, node, neighbour);
	}
	return ok || damaged(reader, "this is no list of a node's neighbours and links");
}

/* Turns the ids of reverse links into indexes. */
static bool pair_links(struct reader *reader, int first)
{
	struct netloc_link *links = reader->netloc->links;

	for (int i = first; i < reader->netloc->link_count; i++) {
		int id = links[i].reverse, reverse = guid_map_find(&reader->link_of_id, id);

		if (reverse == NONE || end_compare(links[reverse].start, links[i].finish) != 0 ||
		    end_compare(links[reverse].finish, links[i].start) != 0)
			return damaged(reader, arena_printf(&reader->scratch,
							    "link %d, above, is missing or is not "
							    "the reverse of the one that names it",
							    id));
		links[i].reverse = reverse;
	}
	return true;
}

static bool read_partitions(struct reader *reader)
{
	struct netloc *netloc = reader->netloc;
	struct strings *names = &netloc->subnets[netloc->subnet_count - 1].partitions;
	bool has_line = reader->line && !starts_with_id(reader->line);
	char *rest = has_line ? reader->line : NULL;

	do {
		const char *name = next_field(&rest);

		if (strlen(name) > HOST_NAME_LIMIT)
			return damaged(reader, "a partition's name is longer than a host's can be");
		strings_add(netloc->arena, names, arena_strdup(netloc->arena, name));
	} while (rest);
	if (reader->highest_partition >= names->count)
		return damaged(reader, "the names of some partitions are missing here");
	if (has_line)
		advance(reader);
	return true;
}

static bool read_path(struct reader *reader)
{
	struct netloc *netloc = reader->netloc;
	char *rest = reader->line;
	int at, last, id;
	bool ok = node_field(reader, &rest, &at) && node_field(reader, &rest, &last) && rest;

	for (enum kind kind = KIND_ADAPTER; ok && rest; kind = KIND_SWITCH) {
		int link = number_field(&rest, INT_MAX, &id)
				   ? guid_map_find(&reader->link_of_id, id)
				   : NONE;

		ok = link != NONE && netloc->links[link].start.node == at &&
		     netloc->nodes[at].kind == kind;
		if (ok) {
			ints_add(netloc->arena, &netloc->steps, link);
			at = netloc->links[link].finish.node;
		}
	}
	ints_add(netloc->arena, &netloc->steps, NONE);
	return (ok && at == last && netloc->nodes[last].kind == KIND_ADAPTER) ||
	       damaged(reader, "this path's links do not lead from its first host to its second");
}

static bool read_lines(struct reader *reader, int count, bool (*read)(struct reader *))
{
	for (int i = 0; i < count; i++) {
		if (!starts_with_id(reader->line))
			return damaged(reader, "there are fewer nodes than the header says");
		if (!read(reader))
			return false;
		advance(reader);
	}
	return true;
}

static bool read_subnet(struct reader *reader, int version)
{
	int count = 0, first_link = reader->netloc->link_count;

	reader->node_of_id = reader->link_of_id = (struct guid_map){.arena = &reader->scratch};
	reader->highest_partition = NONE;
	if (!read_header(reader, version, &count) || !read_lines(reader, count, read_node) ||
	    !read_lines(reader, count, read_neighbours) || !pair_links(reader, first_link) ||
	    !read_partitions(reader))
		return false;
	for (; starts_with_id(reader->line); advance(reader))
		if (!read_path(reader))
			return false;
	return !reader->line || strspn(reader->line, ID_LETTERS) < strlen(reader->line) ||
	       !reader->input->unfinished || damaged(reader, "the last path has no links");
}

bool netloc_read(struct netloc *netloc, struct input *input)
{
	struct reader reader = {.netloc = netloc, .input = input};
	int subnets_before = netloc->subnet_count, version;
	bool ok = true;

	advance(&reader);
	if (reader.line && *reader.line == '{' && !input_is_foreign(input, "netloc2graph"))
		return input_error(input, "this is JSON and no nodes file; " NETLOC_NDAT_ADVICE);
	while (ok && find_header(&reader, &version))
		ok = read_subnet(&reader, version);
	arena_free(&reader.scratch);
	if (input->report->error)
		return false;
	return netloc->subnet_count > subnets_before || input_refuse(input, "a netloc nodes file");
}
