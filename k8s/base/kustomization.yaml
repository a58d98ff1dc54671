# The gateway and the runner, with no stores. Both read the ConfigMap and the Secret called `assay`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: assay
labels:
  - pairs: { app.kubernetes.io/part-of: assay }
    includeTemplates: true
resources:
  - namespace.yaml
  - gateway.yaml
  - runner.yaml
  - network-policies.yaml
patches:
  - path: pod.yaml
    target: { kind: Deployment }
configMapGenerator:
  - name: assay
    literals: [ASSAY_LOG_LEVEL=info]
