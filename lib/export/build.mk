wants.graph-export += libxml-2.0
sources.libxml-2.0 += lib/export/graphml.c
stand_in.libxml-2.0 += lib/export/graphml_absent.c

# The page's files become strings of C. Its scripts are joined in this order, and share one scope.
page.markup := lib/export/page/page.html
page.style := lib/export/page/page.css
page.script := $(patsubst %,lib/export/page/%.js,words hostlists rows fabric findings ways \
	clues names search elements keys cables panels list map map_lines \
	finding_views thing_views found_view overview address main)
GENERATED += $(BUILD)/generated/page_files.c

$(BUILD)/generated/page_files.c: $(page.markup) $(page.style) $(page.script) lib/export/build.mk
	@mkdir -p $(@D)
	@{ $(foreach part,markup style script,echo 'const unsigned char page_$(part)[] = {'; \
		od -An -v -tu1 $(page.$(part)) | sed 's/[0-9][0-9]*/&,/g'; echo '0};';) } >$@
