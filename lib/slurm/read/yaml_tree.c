#include "slurm/read/yaml_tree.h"

#include <yaml.h>

struct reader {
	yaml_parser_t parser;
	struct findings *findings;
	struct report *report;
	struct place place;
	yaml_event_type_t type; /* of the last event */
	const char *text;	/* its scalar, or "" */
	int column;		/* where it starts */
	bool is_flow;		/* it begins a list or map in brackets */
	int last_line;		/* of the last scalar or closing bracket */
	int values;
	bool refused; /* for a limit, not for its syntax */
};

static bool refuse(struct reader *reader, const char *what)
{
	reader->refused = true;
	return report_error(reader->report, "%s:%d: %s", reader->place.file, reader->place.line,
			    what);
}

static bool next_event(struct reader *reader)
{
	yaml_event_t event;

	if (!yaml_parser_parse(&reader->parser, &event)) {
		const char *problem = reader->parser.problem;

		reader->place.line = (int)reader->parser.problem_mark.line + 1;
		findings_add(reader->findings, reader->place, SEVERITY_FATAL,
			     "bad YAML: %s; check the quotes, and use plain spaces, not tabs or "
			     "no-break ones",
			     problem ? problem : "out of memory");
		return false;
	}
	reader->type = event.type;
	reader->place.line = (int)event.start_mark.line + 1;
	reader->column = (int)event.start_mark.column;
	reader->is_flow = (event.type == YAML_MAPPING_START_EVENT &&
			   event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE) ||
			  (event.type == YAML_SEQUENCE_START_EVENT &&
			   event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE);
	if (event.end_mark.index > event.start_mark.index)
		reader->last_line = (int)event.end_mark.line + (event.end_mark.column > 0);
	reader->text = event.type == YAML_SCALAR_EVENT
			       ? arena_strdup(reader->findings->arena,
					      (const char *)event.data.scalar.value)
			       : "";
	yaml_event_delete(&event);
	return reader->type != YAML_ALIAS_EVENT ||
	       refuse(reader, "YAML aliases are not supported; write the value out");
}

/* Reads the value that the last event began. */
static struct yaml_value *read_value(struct reader *reader, int depth)
{
	struct yaml_value *value = arena_alloc(reader->findings->arena, 1, sizeof *value);

	if (depth > YAML_DEPTH_LIMIT || ++reader->values > YAML_VALUE_LIMIT) {
		refuse(reader,
		       "past the limit of 32 levels or 1000000 values; is this the right file?");
		return NULL;
	}
	value->line = reader->place.line;
	value->column = reader->column;
	value->last_line = reader->last_line;
	value->is_flow = reader->is_flow;
	value->text = reader->text;
	if (reader->type != YAML_SEQUENCE_START_EVENT && reader->type != YAML_MAPPING_START_EVENT)
		return value;
	value->type = reader->type == YAML_MAPPING_START_EVENT ? YAML_MAP : YAML_LIST;
	for (struct yaml_value **last = &value->first; next_event(reader); last = &(*last)->next) {
		const char *key = reader->text;
		int line = reader->place.line, column = reader->column;

		value->last_line = reader->last_line;

		if (reader->type == YAML_SEQUENCE_END_EVENT ||
		    reader->type == YAML_MAPPING_END_EVENT)
			return value;
		if (value->type == YAML_MAP && reader->type != YAML_SCALAR_EVENT &&
		    !read_value(reader, depth + 1))
			break;
		if (value->type == YAML_MAP && !next_event(reader))
			break;
		*last = read_value(reader, depth + 1);
		if (!*last)
			break;
		(*last)->key = key;
		(*last)->line = line;
		(*last)->column = column;
	}
	return NULL;
}

bool yaml_parse(const char *text, const char *file, struct findings *findings,
		struct report *report, struct yaml_value **root)
{
	struct reader reader = {.findings = findings, .report = report, .place.file = file};
	bool ok = true;

	if (!yaml_parser_initialize(&reader.parser))
		return report_error(report, "out of memory");
	yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, strlen(text));
	while (ok && (reader.type == YAML_NO_EVENT || reader.type == YAML_STREAM_START_EVENT ||
		      reader.type == YAML_DOCUMENT_START_EVENT))
		ok = next_event(&reader);
	*root = ok ? read_value(&reader, 1) : NULL;
	while (*root && reader.type != YAML_STREAM_END_EVENT && next_event(&reader))
		if (reader.type == YAML_SEQUENCE_START_EVENT ||
		    reader.type == YAML_MAPPING_START_EVENT) {
			findings_add(findings, reader.place, SEVERITY_WARNING,
				     "Slurm ignores this second YAML document; put all topologies "
				     "in one list");
			break;
		}
	yaml_parser_delete(&reader.parser);
	return !reader.refused;
}
