# Assay and its three stores on one machine. See docs/deployment.md.
name: assay

x-assay: &assay
  image: assay:local
  # Built here, and never fetched from a registry under that name.
  pull_policy: never
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  # Uploads pass through /tmp, and may be too large for memory.
  volumes: [/tmp]
  # Any setting of docs/configuration.md can go in this file.
  env_file: [{ path: .env, required: false }]
  environment:
    ASSAY_ADMIN_KEY: ${ASSAY_ADMIN_KEY:?run docker/make-env.sh}
    ASSAY_SECRET_KEY: ${ASSAY_SECRET_KEY:?run docker/make-env.sh}
    ASSAY_HOST: 0.0.0.0
    ASSAY_PORT: 4000
    ASSAY_PUBLIC_URL: ${ASSAY_PUBLIC_URL:-http://127.0.0.1:${ASSAY_PORT:-4000}}
    DATABASE_URL: postgres://assay:${POSTGRES_PASSWORD:?run docker/make-env.sh}@postgres:5432/assay
    REDIS_URL: redis://:${VALKEY_PASSWORD:?run docker/make-env.sh}@valkey:6379
    S3_URL: http://assay:${MINIO_PASSWORD:?run docker/make-env.sh}@minio:9000/assay
  depends_on:
    migrate: { condition: service_completed_successfully }
    valkey: { condition: service_healthy }
    minio: { condition: service_healthy }
  logging: &logging
    driver: local

services:
  migrate:
    <<: *assay
    build: { context: .., dockerfile: docker/Dockerfile }
    command: [node, dist/apps/gateway/src/migrate.js]
    restart: 'no'
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  gateway:
    <<: *assay
    ports: ['${ASSAY_HOST:-127.0.0.1}:${ASSAY_PORT:-4000}:4000']

  runner:
    <<: *assay
    command: [node, dist/apps/runner/src/main.js]
    deploy:
      replicas: ${ASSAY_RUNNERS:-1}

  postgres:
    image: postgres:18-alpine
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: assay
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run docker/make-env.sh}
    volumes: ['postgres:/var/lib/postgresql']
    healthcheck:
      # Over TCP, which the server that sets up a new volume does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=assay]
      interval: 3s
      retries: 20
    logging: *logging

  # It holds nothing that Assay cannot rebuild, so it has no volume.
  valkey:
    image: valkey/valkey:9-alpine
    restart: unless-stopped
    command: [valkey-server, --save, '', --requirepass, '${VALKEY_PASSWORD:?run docker/make-env.sh}']
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?run docker/make-env.sh}
    healthcheck:
      test: [CMD-SHELL, 'valkey-cli ping | grep -q PONG']
      interval: 3s
      retries: 20
    logging: *logging

  minio:
    image: minio/minio:RELEASE.2025-01-20T14-49-07Z
    restart: unless-stopped
    command: [server, /data]
    environment:
      MINIO_ROOT_USER: assay
      MINIO_ROOT_PASSWORD: ${MINIO_PASSWORD:?run docker/make-env.sh}
      MINIO_UPDATE: 'off'
      MINIO_BROWSER: 'off'
      MINIO_CALLHOME_ENABLE: 'off'
    volumes: ['minio:/data']
    healthcheck:
      test: [CMD, mc, ready, local]
      interval: 3s
      retries: 20
    logging: *logging

volumes:
  postgres:
  minio:
