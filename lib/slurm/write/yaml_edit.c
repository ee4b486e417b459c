#include "slurm/write/writer.h"

#include "slurm/read/yaml_tree.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The length of the line end at `at`, as YAML counts them; or 0. */
static size_t line_end_at(const char *at)
{
	static const char *const ends[] = {"\n",       "\r\n",	       "\r",
					   "\xc2\x85", "\xe2\x80\xa8", "\xe2\x80\xa9"};

	for (int i = 0; i < COUNT_OF(ends); i++)
		if (*at == *ends[i] && strncmp(at, ends[i], strlen(ends[i])) == 0)
			return strlen(ends[i]);
	return 0;
}

static const char *line_start(const char *at, int line)
{
	if (strncmp(at, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
		at += strlen(BYTE_ORDER_MARK);
	while (line > 1 && *at) {
		size_t end = line_end_at(at);

		line -= end > 0;
		at += end > 0 ? end : 1;
	}
	return at;
}

static const char *line_end_of(const char *yaml)
{
	return strstr(yaml, "\r\n") ? "\r\n" : "\n";
}

/* Only blanks and a dash come before a key or entry on its line, so columns are bytes. */
static void replace(struct text *text, const char *yaml, const struct yaml_value *old,
		    const char *lines)
{
	text_add_bytes(text, yaml,
		       (size_t)(line_start(yaml, old->line) - yaml) + (size_t)old->column);
	print_indented(text, lines, 0, old->column, line_end_of(yaml));
	text_add(text, line_start(yaml, old->last_line + 1));
}

/* A comment after the last entry may be about it, so only the end of the document stays below. */
static void append(struct text *text, const char *yaml, const struct yaml_value *list,
		   const char *lines)
{
	const char *end = line_start(yaml, list->last_line + 1);

	while (*end && strncmp(end, "...", 3) != 0 && strncmp(end, "---", 3) != 0)
		end = line_start(end, 2);
	text_add_bytes(text, yaml, (size_t)(end - yaml));
	if (!strchr("\r\n", end[-1]))
		text_add(text, line_end_of(yaml));
	print_indented(text, lines, list->column, list->column, line_end_of(yaml));
	text_add(text, end);
}

static const struct yaml_value *find_entry(const struct yaml_value *list, const char *name)
{
	for (const struct yaml_value *entry = list->first; entry; entry = entry->next) {
		const struct yaml_value *own = yaml_find(entry, "topology");

		if (own && strcmp(own->text, name) == 0)
			return entry;
	}
	return NULL;
}

/* scontrol prints the keys of the other kinds too, with nothing in them. */
static const struct yaml_value *find_body(const struct yaml_value *entry, enum topology_kind kind)
{
	const struct yaml_value *body =
		yaml_find(entry, kind == TOPOLOGY_TREE ? "tree" : topology_noun(kind));

	return body && (body->first || kind == TOPOLOGY_FLAT) ? body : NULL;
}

/* An entry in braces has no room for lines, so all of it is written anew. */
static void add_whole_entry(struct text *lines, const struct yaml_value *entry, const char *name)
{
	const struct yaml_value *chosen = yaml_find(entry, "cluster_default");

	text_printf(lines, "topology: \"%s\"\n", name);
	if (chosen)
		text_printf(lines, "cluster_default: %s\n",
			    yaml_is_true(chosen) ? "true" : "false");
}

/* The entries of a file in which each starts a line. */
static const struct yaml_value *parse_list(const char *yaml, const char *path,
					   struct report *report)
{
	struct findings findings = {report->arena, ALL_RELEASES};
	struct yaml_value *list = NULL;

	if (!yaml_parse(yaml, path, &findings, report, &list) ||
	    !findings_forgive(&findings, report))
		return NULL;
	if (list && list->type == YAML_LIST && !list->is_flow)
		return list;
	report_error(
		report,
		"%s: to share it, start each entry on a line of its own with '- topology: NAME'",
		path);
	return NULL;
}

/* The lines of a key or entry, less its indentation. */
static const char *lines_of(struct arena *arena, const char *yaml, const struct yaml_value *value)
{
	const char *at = line_start(yaml, value->line) + value->column;
	const char *end = line_start(yaml, value->last_line + 1);
	struct text lines = {.arena = arena};

	while (at < end) {
		text_printf(&lines, "%.*s\n", (int)strcspn(at, "\r\n"), at);
		at = line_start(at, 2);
		at += min_int((int)strspn(at, " "), value->column);
	}
	return text_string(&lines);
}

/* The dash may stand on a line of its own. */
static void remove_entry(struct text *text, const char *yaml, const struct yaml_value *list,
			 const struct yaml_value *entry)
{
	int line = entry->line;

	while (line > 1 && (strspn(line_start(yaml, line), " ") != (size_t)list->column ||
			    line_start(yaml, line)[list->column] != '-'))
		line--;
	text_add_bytes(text, yaml, (size_t)(line_start(yaml, line) - yaml));
	text_add(text, line_start(yaml, entry->last_line + 1));
}

const char *yaml_restore_entry(const char *yaml, const char *earlier, const char *name,
			       struct report *report)
{
	struct text text = {.arena = report->arena};
	const struct yaml_value *list = parse_list(yaml, "the file", report);
	const struct yaml_value *old_list =
		*earlier ? parse_list(earlier, "the file", report) : NULL;
	const struct yaml_value *now = list ? find_entry(list, name) : NULL;
	const struct yaml_value *was = old_list ? find_entry(old_list, name) : NULL;

	if (!list || (*earlier && !old_list))
		return NULL;
	if (!now)
		return yaml;
	if (!was) {
		remove_entry(&text, yaml, list, now);
		return text_string(&text);
	}
	for (int kind = TOPOLOGY_TREE; kind <= TOPOLOGY_BLOCK; kind++)
		if (!now->is_flow && !was->is_flow && find_body(now, kind) &&
		    find_body(was, kind)) {
			now = find_body(now, kind);
			was = find_body(was, kind);
			break;
		}
	replace(&text, yaml, now, lines_of(report->arena, earlier, was));
	return text_string(&text);
}

const char *yaml_replace_entry(const char *yaml, const struct topology *topology,
			       const struct emit_options *options, struct report *report)
{
	struct text text = {.arena = report->arena}, lines = {.arena = report->arena};
	const struct yaml_value *list = parse_list(yaml, options->previous_path, report);

	if (!list)
		return NULL;

	const struct yaml_value *entry = find_entry(list, topology->name);
	const struct yaml_value *body = entry ? find_body(entry, topology->kind) : NULL;
	struct topology secondary = *topology;

	if (!entry) {
		secondary.secondary = true;
		print_yaml(&lines, &secondary, options);
		append(&text, yaml, list, text_string(&lines));
	} else if (body) {
		if (entry->is_flow)
			add_whole_entry(&lines, entry, topology->name);
		print_yaml_body(&lines, topology, options);
		replace(&text, yaml, entry->is_flow ? entry : body, text_string(&lines));
	} else {
		report_error(
			report,
			"%s:%d: topology %s is not a %s topology; name another with --topology",
			options->previous_path, entry->line, topology->name,
			topology->kind == TOPOLOGY_TREE ? "tree" : topology_noun(topology->kind));
		return NULL;
	}
	return text_string(&text);
}
