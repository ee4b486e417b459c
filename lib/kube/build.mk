needs.kube-emit += jansson
needs.kube2graph += jansson
wants.kube-emit += yaml-0.1
sources.jansson += lib/kube/cluster.c
