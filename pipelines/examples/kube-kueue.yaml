# A queue that knows the fabric, and one job whose pods must share a leaf switch.
# It follows Kueue's manual for the API v1beta2. It was not run with Kueue itself.
#
# First apply the labels, and the Topology "fabric":
#
#   kube-emit --format kueue --cluster <(kubectl get nodes -o json) fabric.graph | kubectl apply -f -
#
# Then set your own quota and image below, and apply this file.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  name: fabric
spec:
  topologyName: fabric
  nodeLabels: # Kueue needs at least one
    kubernetes.io/os: linux
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  name: fabric
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - name: fabric
          resources:
            - name: nvidia.com/gpu
              nominalQuota: 384
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: fabric
  namespace: default
spec:
  clusterQueue: fabric
---
apiVersion: batch/v1
kind: Job
metadata:
  name: one-leaf
  namespace: default
  labels:
    kueue.x-k8s.io/queue-name: fabric
spec:
  suspend: true # until Kueue admits it
  completionMode: Indexed
  completions: 4
  parallelism: 4
  template:
    metadata:
      annotations:
        # The job waits until one leaf has room. With podset-preferred-topology, it spreads instead.
        kueue.x-k8s.io/podset-required-topology: topopipe/tier-0
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: registry.example/train:1
          resources:
            limits:
              nvidia.com/gpu: 8
