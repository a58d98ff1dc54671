- op: add
  path: /spec/template/spec/containers/0/env
  value:
    - { name: DATABASE_URL, value: 'postgres://assay:$(POSTGRES_PASSWORD)@postgres:5432/assay' }
    - { name: REDIS_URL, value: 'redis://:$(VALKEY_PASSWORD)@valkey:6379' }
    - { name: S3_URL, value: 'http://assay:$(MINIO_PASSWORD)@minio:9000/assay' }
- op: copy
  from: /spec/template/spec/containers/0/env
  path: /spec/template/spec/initContainers/0/env
