# Assay with its stores in the cluster: one of each, with no TLS and no backup. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: assay
resources:
  - ../../base
  - postgres.yaml
  - valkey.yaml
  - minio.yaml
  - network-policy.yaml
images:
  - { name: assay, newTag: local }
replicas:
  - { name: gateway, count: 1 }
  - { name: runner, count: 1 }
configMapGenerator:
  - name: assay
    behavior: merge
    # Where `kubectl port-forward` puts it.
    literals: ['ASSAY_PUBLIC_URL=http://127.0.0.1:4000']
patches:
  - path: store-urls.yaml
    target: { kind: Deployment, labelSelector: app.kubernetes.io/name=assay }
  - path: store-pod.yaml
    target: { labelSelector: app.kubernetes.io/name=store }
