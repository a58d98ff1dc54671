# Assay on managed stores. Copy this folder, and replace everything that says example.com. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: assay
resources:
  - ../../base
  - ingress.yaml
  - autoscaler.yaml
images:
  - { name: assay, newName: registry.example.com/assay, newTag: 0.1.0 }
configMapGenerator:
  - name: assay
    behavior: merge
    literals:
      - ASSAY_PUBLIC_URL=https://assay.example.com
      - POSTGRES_ADDRESS=postgres.example.com:5432/assay
      - REDIS_ADDRESS=redis.example.com:6379
      - S3_ADDRESS=s3.example.com/assay?region=us-east-1
  - name: assay-authorities
    files: [ca.pem]
patches:
  - path: store-urls.yaml
    target: { kind: Deployment }
  # The autoscaler owns the number of runners.
  - patch: '- { op: remove, path: /spec/replicas }'
    target: { kind: Deployment, name: runner }
