# The least rights that kube-emit's labels need. With them, no node can be made or deleted.
#
#   kubectl apply -f kube-role.yaml
#
# Then put a token of the account into the kubeconfig file of the nightly job:
#
#   kubectl -n kube-system create token topopipe --duration 8760h
apiVersion: v1
kind: ServiceAccount
metadata:
  name: topopipe
  namespace: kube-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: topopipe
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: topopipe
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: topopipe
subjects:
  - kind: ServiceAccount
    name: topopipe
    namespace: kube-system
