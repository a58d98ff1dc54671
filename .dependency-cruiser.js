// The import rules of docs/architecture.md. A `#lib/…` import resolves to that library's build in dist/.
const lib = (names) => `^(dist/)?libs/(${names})/`;
const npm = (names) => `node_modules/(@types/)?(${names})/`;
const only = (name, packages, folders) => ({
  name,
  severity: 'error',
  from: { path: '^(apps|libs)/', pathNot: [`^(${folders})/`, '\\.spec\\.ts$'] },
  to: { path: npm(packages) },
});

export default {
  forbidden: [
    {
      name: 'resolvable',
      severity: 'error',
      from: { pathNot: '/generated/' },
      to: { couldNotResolve: true },
    },
    {
      name: 'apps-never-import-each-other',
      severity: 'error',
      from: { path: '^(apps/[^/]+|libs)/' },
      to: { path: '^(dist/)?(apps|test)/', pathNot: '^(dist/)?$1/' },
    },
    {
      name: 'libraries-import-only-core-and-config',
      severity: 'error',
      from: { path: '^libs/([^/]+)/', pathNot: '^libs/runs/' },
      to: { path: lib('[^/]+'), pathNot: lib('$1|core|config') },
    },
    {
      name: 'runs-adds-only-storage-and-queue',
      severity: 'error',
      from: { path: '^libs/runs/' },
      to: { path: lib('formats|providers') },
    },
    {
      name: 'core-has-no-nest-and-no-io',
      severity: 'error',
      from: { path: '^libs/core/', pathNot: '\\.spec\\.ts$' },
      to: { path: [lib('config'), npm('@nestjs'), '^(node:)?(fs|net|https?|child_process|worker_threads)'] },
    },
    {
      name: 'the-cli-uses-only-the-public-api',
      severity: 'error',
      from: { path: '^apps/cli/' },
      to: { path: lib('storage|queue|runs|providers') },
    },
    only('sql-stays-in-storage', 'typeorm|pg|pg-copy-streams|minio', 'libs/storage'),
    only('redis-stays-in-queue', 'ioredis', 'libs/queue'),
    only('graphql-stays-in-the-gateway', '@nestjs/graphql|@nestjs/apollo|@apollo', 'apps/gateway'),
    only('model-sdks-stay-in-providers', 'openai|@anthropic-ai|@google/genai|@aws-sdk', 'libs/providers'),
  ],
  options: {
    doNotFollow: { path: '^(node_modules|dist)/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};
