#include "diff/diff_report.h"

#include "base/output.h"
#include "graph/graph_json.h"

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

static void add_concerned(struct json *json, const char *key, const struct graph *graph,
			  const struct concerned *of)
{
	json_open_object(json, key);
	json_add_strings(json, "hosts", entities_names(&json->scratch, &graph->hosts, of->hosts));
	json_open_array(json, "switches");
	for (int i = 0; i < of->switches.count; i++)
		json_node(json, &graph->nodes.at[of->switches.at[i]]);
	json_close(json);
	json_open_array(json, "links");
	for (int i = 0; i < of->plugs.count; i++)
		json_link(json, graph, &graph->links.at[of->plugs.at[i] / 2]);
	json_close(json);
	json_close(json);
}

void diff_write_json(const struct diff *diff, const struct tree_diff *tree, FILE *file)
{
	struct json json;

	json_start(&json, file, "graph-diff/1");
	json_open_array(&json, "changes");
	for (int i = 0; i < diff->count; i++) {
		const struct change *change = diff->changes[i];

		json_open_object(&json, NULL);
		json_add_string(&json, "code", change_code(change->type));
		json_add_string(&json, "message", change->message);
		add_concerned(&json, "old", diff->sides[OLD].graph, &change->of[OLD]);
		add_concerned(&json, "new", diff->sides[NEW].graph, &change->of[NEW]);
		json_close(&json);
	}
	json_close(&json);
	json_open_object(&json, "tree");
	json_add_bool(&json, "changed", tree->changes);
	json_add_strings(&json, "lost", tree->lost);
	json_add_strings(&json, "gained", tree->gained);
	json_add_strings(&json, "regrouped", tree->regrouped);
	json_add_strings(&json, "renamed", tree->renamed);
	json_add_string(&json, "message", tree->message);
	json_finish(&json);
}
