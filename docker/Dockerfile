# One image for the gateway (the default command), the runner and migrations. From the repository's root:
#   docker build -f docker/Dockerfile -t assay .
FROM node:24-slim AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . ./
RUN node_modules/.bin/tsc -p tsconfig.build.json --noCheck
# The image holds what the package holds: package.json's `files` is the one list of both.
RUN npm pack --ignore-scripts --silent && tar -xzf assay-*.tgz
RUN npm prune --omit=dev --ignore-scripts --no-audit --no-fund && mv node_modules package/

FROM node:24-slim
WORKDIR /app
COPY --from=build /source/package ./
ENV NODE_ENV=production ASSAY_HOST=0.0.0.0 ASSAY_GATEWAY_METRICS_PORT=9464 ASSAY_RUNNER_METRICS_PORT=9464
# Left alone, V8 and malloc size themselves by the host's memory and cores.
ENV NODE_OPTIONS=--max-semi-space-size=32 MALLOC_ARENA_MAX=2
# The `node` user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 4000 9464
HEALTHCHECK --interval=10s --start-period=60s CMD ["node", "-e", "fetch('http://127.0.0.1:9464/health/ready').then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["node", "dist/apps/gateway/src/main.js"]
