#include "write/diff_report.h"

#include "base/output.h"
#include "write/graph_json.h"

void diff_write_text(const struct diff *diff, const struct tree_diff *tree, FILE *file)
{
	struct arena scratch = {0};
	struct text text = {.arena = &scratch};

	for (int i = 0; i <= diff->count && (diff->count > 0 || tree->changes); i++) {
		text_add_escaped(&text,
				 i < diff->count ? diff->changes[i]->message : tree->message);
		text_add_char(&text, '\n');
		output_text(file, &text);
	}
	arena_free(&scratch);
}

static void add_names(struct text *text, const char *key, struct strings names)
{
	text_printf(text, "\"%s\":", key);
	json_add_strings(text, names);
	text_add_char(text, ',');
}

static void add_concerned(struct text *text, const struct graph *graph, const struct concerned *of)
{
	add_names(text, "hosts", entities_names(text->arena, &graph->hosts, of->hosts));
	text_add(text, "\"switches\":[");
	for (int i = 0; i < of->switches.count; i++) {
		text_add(text, i > 0 ? "," : "");
		json_add_node(text, &graph->nodes.at[of->switches.at[i]]);
	}
	text_add(text, "],\"links\":[");
	for (int i = 0; i < of->plugs.count; i++) {
		text_add(text, i > 0 ? "," : "");
		json_add_link(text, graph, &graph->links.at[of->plugs.at[i] / 2]);
	}
	text_add_char(text, ']');
}

void diff_write_json(const struct diff *diff, const struct tree_diff *tree, FILE *file)
{
	struct arena scratch = {0};
	struct text text = {.arena = &scratch};

	text_add(&text, "{\"format\":\"graph-diff/1\",\n\"changes\":[");
	for (int i = 0; i < diff->count; i++) {
		const struct change *change = diff->changes[i];

		text_printf(&text, "%s\n{\"code\":\"%s\",\"message\":", i > 0 ? "," : "",
			    change_code(change->type));
		text_add_json(&text, change->message);
		text_add(&text, ",\"old\":{");
		add_concerned(&text, diff->sides[OLD].graph, &change->of[OLD]);
		text_add(&text, "},\"new\":{");
		add_concerned(&text, diff->sides[NEW].graph, &change->of[NEW]);
		text_add(&text, "}}");
		output_text_if_full(file, &text);
	}
	text_printf(&text, "],\n\"tree\":{\"changed\":%s,", tree->changes ? "true" : "false");
	add_names(&text, "lost", tree->lost);
	add_names(&text, "gained", tree->gained);
	add_names(&text, "regrouped", tree->regrouped);
	add_names(&text, "renamed", tree->renamed);
	text_add(&text, "\"message\":");
	text_add_json(&text, tree->message);
	text_add(&text, "}}\n");
	output_text(file, &text);
	arena_free(&scratch);
}
