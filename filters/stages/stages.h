/*
 * The steps that several commands share, each with its options. ib2graph, graph-virtualize and
 * topoconf-emit run one stage of the main job each. ib2topoconf runs all three in one process,
 * which takes a third less time than writing the graph and reading it again.
 */
#ifndef TOPOPIPE_STAGES_H
#define TOPOPIPE_STAGES_H

#include "cli/cli.h"
#include "edit/select.h"
#include "fabric/named/wiring.h"
#include "fabric/scan/scan.h"
#include "fold/fold.h"
#include "slurm/write/emit.h"

extern const struct cli_option reading_options[], folding_options[], emitting_options[];

/* More options of the last stage, which the cron job does not have. */
extern const struct cli_option writing_options[];

/* Starts a scan in `scratch`, with the options. Add dumps to it with dump_read(). */
struct scan *reading_start(struct cli *cli, struct arena *scratch);
void reading_add_files(struct cli *cli, struct scan *scan);

/* Makes the graph, and frees the scan's arena. */
struct graph *reading_finish(struct cli *cli, struct scan *scan);

/* The options, checked. */
struct fold_options folding_choose(struct cli *cli);

/* Prints the explanation, if one was asked for. */
void folding_tell(struct cli *cli, const struct fold_options *options);

/*
 * The options, checked and with their files read, for a file that will be called `path`, which may
 * be NULL. The default format is `in_use`, which a command that reads that file gives; else the
 * name decides. Call it before other input is read.
 */
struct emit_options emitting_choose(struct cli *cli, const char *path,
				    const struct emit_format *in_use);

/* The first tag of a value of --block-by. `second` gets the other, or NULL. */
const char *emitting_split_tags(struct cli *cli, const char *list, const char **second);

/* Refuses a --topology that cannot be an entry's name. */
void emitting_check_entries(struct cli *cli, const struct emit_options *options);

/* The releases that a value of --slurm-version stands for. */
struct releases emitting_releases(struct cli *cli, const char *version);

/* Adds the graphs of --tags to a normalized graph. */
void emitting_add_tags(struct cli *cli, struct graph *graph);

/* Writes the graph, folded with the defaults if it has no tree, as the whole output. */
int emitting_write(struct cli *cli, struct graph *graph, const struct emit_options *options);

extern const struct cli_option selecting_options[];

/* The options, checked. */
struct selection selecting_choose(struct cli *cli);

extern const struct cli_option wiring_cli_options[];

/* What they were set to. */
struct wiring_options wiring_options_given(struct cli *cli);

extern const struct cli_option scanning_options[];

/* Checks the options; call it before anything is run. */
void scanning_choose(struct cli *cli);

struct scanned {
	struct graph *fabric;
	struct graph *tags;   /* from the further scans that have only hosts; may be empty */
	struct strings notes; /* of the commands; their warnings are in the report */
};

/*
 * Reads the saved scans and runs the commands, each for at most `timeout` seconds. Each gives a
 * dump or a graph.
 */
struct scanned scanning_run(struct cli *cli, int timeout);

#endif
