/* The three forms of nvidia-smi's output: --query-gpu's CSV, -q, and -q -x. */
#ifndef TOPOPIPE_NVLINK_SMI_H
#define TOPOPIPE_NVLINK_SMI_H

#include "fabric/nvlink/domain.h"
#include "fabric/replies/replies.h"
#include "fabric/table/row.h"

/* A reply's state. */
struct smi {
	struct gpus gpus;
	bool is_log;		      /* of -q, whose commas make no rows */
	bool in_fabric;		      /* the lines of -q are those of its Fabric section */
	int column_count;	      /* 0 until a header or a row has shown the columns */
	int columns[GPU_FIELD_COUNT]; /* each may be NONE */
	bool has_header;
	int clique_count;
	bool ends_in_clique; /* its latest line does */
	bool ends_cut;	     /* that line has no end */

	/* What shows that a file has the output of several hosts. */
	int row_count, header_count, log_count, document_count;
	bool follows_other_text, has_text_between_rows;
};

bool smi_is_output(const char *line);

/* `row` is working memory. */
bool smi_read_line(struct reply *reply, const char *line, struct row *row, struct input *input);

/* Whether the lines are more than one host's. */
bool smi_is_of_several(const struct smi *smi);

/* What the reply's lines come to. */
struct domain smi_finish(struct reply *reply);

/* Reads the whole output of -q -x. */
void smi_read_xml(struct gpus *gpus, const struct text *document);

#endif
