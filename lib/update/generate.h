/* From a graph to the text of the job's file. */
#ifndef TOPOPIPE_UPDATE_GENERATE_H
#define TOPOPIPE_UPDATE_GENERATE_H

#include "update/job.h"

/*
 * Tags, selects and folds a normalized graph, and makes a text that Slurm loads. With another
 * report than the job's, it is a trial and explains nothing. Absent on failure.
 */
struct content generate(const struct job *job, struct graph *graph, struct report *report);

#endif
