# TLS to all three is fixed here. The Secret gives each login as USER:PASSWORD, percent-encoded.
- op: add
  path: /spec/template/spec/containers/0/env
  value:
    - { name: DATABASE_URL, value: 'postgres://$(POSTGRES_LOGIN)@$(POSTGRES_ADDRESS)?sslmode=verify-full' }
    - { name: REDIS_URL, value: 'rediss://$(REDIS_LOGIN)@$(REDIS_ADDRESS)' }
    - { name: S3_URL, value: 'https://$(S3_LOGIN)@$(S3_ADDRESS)' }
    - { name: NODE_EXTRA_CA_CERTS, value: /etc/assay/ca.pem }
- op: copy
  from: /spec/template/spec/containers/0/env
  path: /spec/template/spec/initContainers/0/env
- op: add
  path: /spec/template/spec/volumes/-
  value: { name: authorities, configMap: { name: assay-authorities } }
- op: add
  path: /spec/template/spec/containers/0/volumeMounts/-
  value: { name: authorities, mountPath: /etc/assay, readOnly: true }
- op: copy
  from: /spec/template/spec/containers/0/volumeMounts
  path: /spec/template/spec/initContainers/0/volumeMounts
