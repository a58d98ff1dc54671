import { createRequire } from 'node:module';
import type { Ajv, AnySchemaObject, Options } from 'ajv';
import { LRUCache } from 'lru-cache';

/** Says how a value breaks a schema, or null where it does not. */
export type SchemaCheck = (value: unknown) => string | null;

/** Ajv is slow to load, and few evaluations need it. */
const load = createRequire(import.meta.url);

const DRAFTS: [mark: string, module: string][] = [
  ['draft-07', 'ajv'],
  ['2019-09', 'ajv/dist/2019.js'],
];

const compiled = new LRUCache<string, SchemaCheck>({ max: 50 });

function compile(text: string, strictSchema: boolean): SchemaCheck {
  if (!text.trimStart().startsWith('{')) throw new Error('it must be an object');
  const { $schema, ...schema } = JSON.parse(text) as AnySchemaObject;
  // Such a validator returns a promise, which would pass everything.
  if (schema.$async) throw new Error('`$async` is not supported');
  const module = DRAFTS.find(([mark]) => String($schema).includes(mark))?.[1] ?? 'ajv/dist/2020.js';
  const Validator = load(module) as new (options: Options) => Ajv;
  const ajv = new Validator({
    strictSchema,
    strictTypes: false,
    strictTuples: false,
    allowMatchingProperties: true,
    ownProperties: true,
    multipleOfPrecision: 9,
    logger: false,
  });
  (load('ajv-formats') as (ajv: Ajv) => void)(ajv);
  const validate = ajv.compile(schema);
  return (value) => (validate(value) ? null : ajv.errorsText(validate.errors, { dataVar: 'answer' }));
}

/** Throws where the text is no JSON Schema. Keywords of a provider's own are allowed. */
export function checkSchema(text: string): void {
  compile(text, false);
}

/** Throws on a misspelt keyword too, which would check nothing. Compiling runs none of the schema's patterns. */
export function compileSchema(text: string): SchemaCheck {
  const check = compiled.get(text) ?? compile(text, true);
  compiled.set(text, check);
  return check;
}
