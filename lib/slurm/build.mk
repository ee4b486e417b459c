$(foreach name,topoconf2graph topoconf-diff topoconf-check switch-report,\
	$(eval wants.$(name) += yaml-0.1))
sources.yaml-0.1 += lib/slurm/yaml_tree.c
stand_in.yaml-0.1 += lib/slurm/yaml_tree_absent.c
