const shared = {
  testEnvironment: 'node',
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: {
    '^#cli/(.*)$': '<rootDir>/apps/cli/src/$1.ts',
    '^#(\\w+)/(.*)$': '<rootDir>/libs/$1/src/$2.ts',
  },
  modulePathIgnorePatterns: ['<rootDir>/dist/', '<rootDir>/.cache/'],
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2024',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
        },
      },
    ],
  },
};

// `*.long.ts` files crash, restart or install Assay, or drive a browser or the command. `npm run test:long` runs them.
export default {
  ...shared,
  testMatch: [`**/*.${process.env.TEST_SUITE ?? 'spec'}.ts`],
  testTimeout: 120_000,
  maxWorkers: 2,
  workerIdleMemoryLimit: '1GB',
};
