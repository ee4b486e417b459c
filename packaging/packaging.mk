# Installing and packaging.

COMPLETIONS := $(addprefix $(BUILD)/completions/,$(FILTERS) $(filter-out topopipe,$(PIPELINES)))
PAGES := $(filter-out $(LEFT_OUT:%=man/%.1),$(wildcard man/*))
TO := $(DESTDIR)$(PREFIX)
RELEASE := topopipe-$(VERSION)
TARBALL := $(BUILD)/$(RELEASE).tar.gz

.PHONY: install uninstall dist deb rpm

$(BUILD)/completions/%: $(BUILD)/bin/% $(SHARED) packaging/completion.awk
	@mkdir -p $(@D)
	@$< --help | awk -f packaging/completion.awk >$@

install: all $(COMPLETIONS) ## install under PREFIX, within DESTDIR
	install -D -m 755 -t '$(TO)/bin' $(COMMANDS)
	install -D -m 644 -t '$(TO)/share/topopipe' $(SHARED)
	install -D -m 644 -t '$(TO)/share/topopipe/examples' pipelines/examples/*
	install -D -m 644 -t '$(TO)/share/topopipe/schemas' $(wildcard schemas/*.*)
	install -D -m 644 -t '$(TO)/share/bash-completion/completions' $(COMPLETIONS)
	for page in $(PAGES); do install -D -m 644 -t '$(TO)'/share/man/man$${page##*.} $$page || exit; done

uninstall: ## remove what `install` put there
	for name in $(ALL_FILTERS) $(PIPELINES); do \
		rm -f '$(TO)'/bin/$$name '$(TO)'/share/bash-completion/completions/$$name; done
	for page in $(notdir $(wildcard man/*)); do rm -f '$(TO)'/share/man/man$${page##*.}/$$page; done
	rm -rf '$(TO)/share/topopipe'

dist: ## make a source tarball
	@mkdir -p $(BUILD)
	tar -czf $(TARBALL) --transform 's,^,$(RELEASE)/,S' --owner 0 --group 0 --sort name --exclude node_modules \
		Makefile README.md CHANGELOG.md .ci .clang-format .clang-tidy .shellcheckrc \
		filters lib man packaging pipelines schemas test

# The packaging tools run make themselves, and must not inherit this one's variables.
deb: dist ## make a Debian package
	rm -rf $(BUILD)/deb && mkdir $(BUILD)/deb && tar -xzf $(TARBALL) -C $(BUILD)/deb
	cp -r packaging/debian $(BUILD)/deb/$(RELEASE)/
	sed -i 's/@VERSION@/$(VERSION)/' $(BUILD)/deb/$(RELEASE)/debian/changelog
	cd $(BUILD)/deb/$(RELEASE) && env -u MAKEFLAGS -u BUILD dpkg-buildpackage -b -us -uc
	mv $(BUILD)/deb/topopipe_*.deb $(BUILD)/

rpm: dist ## make an RPM package; RPMFLAGS=--nodeps where rpm does not manage the system
	env -u MAKEFLAGS -u BUILD rpmbuild -bb $(RPMFLAGS) --define '_topdir $(abspath $(BUILD))/rpm' \
		--define '_sourcedir $(abspath $(BUILD))' packaging/topopipe.spec
