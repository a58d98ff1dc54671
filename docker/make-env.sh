#!/bin/sh
# Prints new keys and passwords, for docker/.env or a Kubernetes Secret. They are hex, so they are safe in a URL.
set -eu
for name in ASSAY_ADMIN_KEY ASSAY_SECRET_KEY POSTGRES_PASSWORD VALKEY_PASSWORD MINIO_PASSWORD; do
  value=$(openssl rand -hex 32)
  echo "$name=$value"
done
