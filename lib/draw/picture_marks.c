/* picture_mark() */
#include "draw/picture.h"

static void add_mark(struct arena *arena, struct mark *mark, const struct lint_finding *finding)
{
	const char *code = finding->check->code;

	if (mark->messages.count > 0 &&
	    mark->messages.at[mark->messages.count - 1] == finding->message)
		return;
	mark->severity = max_int(mark->severity, LINT_NOTE + 1 - (int)finding->severity);
	if (mark->codes.count == 0 || mark->codes.at[mark->codes.count - 1] != code)
		strings_add(arena, &mark->codes, code);
	strings_add(arena, &mark->messages, finding->message);
}

/* Each of these returns whether the picture shows any of the things. */
static bool mark_edges(struct picture *picture, const struct lint_finding *finding)
{
	bool shown = false;

	for (int i = 0; i < finding->links.count; i++) {
		int edge = picture->edge_of_link[finding->links.at[i]];

		if (edge != NONE)
			add_mark(picture->graph->arena, &picture->edges[edge].mark, finding);
		shown |= edge != NONE;
	}
	return shown;
}

static bool mark_boxes(struct picture *picture, const struct lint_finding *finding,
		       struct ints things, const int *box_of)
{
	bool shown = false;

	for (int i = 0; i < things.count; i++) {
		int box = box_of[things.at[i]];

		if (box != NONE)
			add_mark(picture->graph->arena, &picture->boxes[box].mark, finding);
		shown |= box != NONE;
	}
	return shown;
}

void picture_mark(struct picture *picture, struct lint_findings findings)
{
	for (int i = 0; i < findings.count; i++) {
		const struct lint_finding *finding = &findings.at[i];

		if (!mark_edges(picture, finding) &&
		    !mark_boxes(picture, finding, finding->nodes, picture->box_of_node) &&
		    !mark_boxes(picture, finding, finding->hosts, picture->box_of_host))
			add_mark(picture->graph->arena, &picture->unshown, finding);
	}
}
