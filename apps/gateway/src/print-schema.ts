// Writes the schema to the file named, or prints it. It needs no server.
import { globSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NestFactory } from '@nestjs/core';
import { GraphQLSchemaBuilderModule, GraphQLSchemaFactory } from '@nestjs/graphql';
import { lexicographicSortSchema, printSchema } from 'graphql';

const files = globSync(join(import.meta.dirname, '**/*.resolver.js'));
const modules = await Promise.all(files.map((file) => import(file) as Promise<Record<string, () => void>>));
const app = await NestFactory.createApplicationContext(GraphQLSchemaBuilderModule, { logger: false });
const schema = await app
  .get(GraphQLSchemaFactory)
  .create(modules.flatMap((exports) => Object.values(exports)));
writeFileSync(process.argv[2] ?? process.stdout.fd, `${printSchema(lexicographicSortSchema(schema))}\n`);
process.exit(0);
