$(foreach name,ib2topoconf switch-report topoconf2graph topoconf-check topoconf-diff \
	topoconf-emit topoconf-update,\
	$(eval wants.$(name) += yaml-0.1))
sources.yaml-0.1 += lib/slurm/read/yaml_tree.c
stand_in.yaml-0.1 += lib/slurm/read/yaml_tree_absent.c
