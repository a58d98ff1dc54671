import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  getNamedType,
  getNullableType,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  isListType,
  isObjectType,
  Kind,
  SchemaMetaFieldDef,
  type SelectionNode,
  type SelectionSetNode,
  TypeMetaFieldDef,
  valueFromASTUntyped,
} from 'graphql';
import { limitExceeded } from '#core/errors';
import { formatCount, LIMITS, overLimit } from '#core/limits';

/** The unit is one field of a reply. docs/api.md explains these to callers. */
const COST = { limit: 500_000, operation: 1000, page: 100, pageItem: 10 };

/** What a list with no `first` is taken to hold, and how much more the schema holds than that suggests. */
const ASSUMED = { list: 3, schema: 20 };

/** Each can read the whole of a run, or plan one, and so costs as much as an operation. */
const COSTLY_FIELDS = ['Run.segments', 'Run.matrix', 'Evaluation.prompts'];

/** Likewise: each reads the whole of a run's results. */
const COSTLY_ARGUMENTS = new Set(['search', 'disagreement']);

interface Size {
  depth: number;
  cost: number;
}

type Variables = Record<string, unknown>;
type Parent = GraphQLNamedType | null | undefined;
type Field = GraphQLField<unknown, unknown>;

const NOTHING: Size = { depth: 0, cost: 0 };

/** Measures a document that is not yet validated, in one pass however its fragments multiply. */
class Measurer {
  private readonly fragments = new Map<string, FragmentDefinitionNode>();
  private readonly measured = new Map<FragmentDefinitionNode, Size>();
  /** The largest that any operation of the document gives each variable. */
  private readonly defaults = new Map<string, number>();

  constructor(
    private readonly schema: GraphQLSchema,
    private readonly document: DocumentNode,
    private readonly variables: Variables,
  ) {
    for (const definition of document.definitions) {
      if (definition.kind === Kind.FRAGMENT_DEFINITION) this.fragments.set(definition.name.value, definition);
      if (definition.kind !== Kind.OPERATION_DEFINITION) continue;
      for (const {
        variable: { name },
        defaultValue,
      } of definition.variableDefinitions ?? []) {
        if (defaultValue?.kind !== Kind.INT) continue;
        this.defaults.set(
          name.value,
          Math.max(Number(defaultValue.value), this.defaults.get(name.value) ?? 0),
        );
      }
    }
  }

  /** Every definition counts, run or not, since validation walks them all. */
  sizes(): Size[] {
    return this.document.definitions.map((definition) => {
      if (definition.kind === Kind.FRAGMENT_DEFINITION) return this.fragment(definition);
      if (definition.kind !== Kind.OPERATION_DEFINITION) return NOTHING;
      return this.selections(definition.selectionSet, this.schema.getRootType(definition.operation));
    });
  }

  private selections(set: SelectionSetNode | undefined, parent: Parent): Size {
    const sizes = set?.selections.map((node) => this.selection(node, parent)) ?? [];
    return sizes.reduce((a, b) => ({ depth: Math.max(a.depth, b.depth), cost: a.cost + b.cost }), NOTHING);
  }

  private selection(node: SelectionNode, parent: Parent): Size {
    if (node.kind === Kind.FIELD) return this.field(node, parent);
    if (node.kind === Kind.FRAGMENT_SPREAD) return this.fragment(this.fragments.get(node.name.value));
    const type = node.typeCondition ? this.schema.getType(node.typeCondition.name.value) : parent;
    return this.selections(node.selectionSet, type);
  }

  private fragment(node: FragmentDefinitionNode | undefined): Size {
    if (!node) return NOTHING;
    if (!this.measured.has(node)) {
      // Stands in while a cycle is followed. Validation refuses that later.
      this.measured.set(node, { depth: 0, cost: 1 });
      this.measured.set(
        node,
        this.selections(node.selectionSet, this.schema.getType(node.typeCondition.name.value)),
      );
    }
    return this.measured.get(node) ?? NOTHING;
  }

  private field(node: FieldNode, parent: Parent): Size {
    const name = node.name.value;
    const meta = [SchemaMetaFieldDef, TypeMetaFieldDef].find((each) => each.name === name);
    const field = meta ?? (isObjectType(parent) ? parent.getFields()[name] : undefined);
    const inner = this.selections(node.selectionSet, getNamedType(field?.type));
    // Introspection is deep by nature, and graphql-js bounds it by a rule of its own.
    const depth = meta || parent?.name.startsWith('__') ? 1 : inner.depth + 1;
    const isRoot =
      field && (parent === this.schema.getQueryType() || parent === this.schema.getMutationType());
    const isCostly =
      COSTLY_FIELDS.includes(`${parent?.name}.${name}`) ||
      node.arguments?.some((each) => COSTLY_ARGUMENTS.has(each.name.value));
    const own = isRoot || isCostly ? COST.operation : 1;

    const first = field && this.pageSize(node, field);
    if (first !== undefined)
      return { depth, cost: own + COST.page + Math.max(1, first) * (COST.pageItem + inner.cost) };
    if (meta === SchemaMetaFieldDef) return { depth, cost: own + ASSUMED.schema * inner.cost };
    const isPageItems = parent?.name.endsWith('Connection');
    const isList = isListType(getNullableType(field?.type)) && !isPageItems;
    return { depth, cost: own + (isList ? ASSUMED.list : 1) * inner.cost };
  }

  /** A `first` that is out of range counts as the nearest that is not, and its resolver refuses it by name. */
  private pageSize(node: FieldNode, field: Field): number | undefined {
    const argument = field.args.find(({ name }) => name === 'first');
    if (!argument) return undefined;
    const given = node.arguments?.find(({ name }) => name.value === 'first')?.value;
    const usual = Number(argument.defaultValue ?? LIMITS.pageSize);
    const unset =
      given?.kind === Kind.VARIABLE ? Math.max(this.defaults.get(given.name.value) ?? 0, usual) : usual;
    const value = given && valueFromASTUntyped(given, this.variables);
    return Math.min(typeof value === 'number' ? value : unset, LIMITS.pageSize);
  }
}

export function checkDepthAndCost(schema: GraphQLSchema, document: DocumentNode, variables: Variables): void {
  for (const { depth, cost } of new Measurer(schema, document, variables).sizes()) {
    if (depth > LIMITS.queryDepth) throw overLimit("The query's depth", LIMITS.queryDepth, 'levels');
    if (cost > COST.limit) {
      throw limitExceeded(
        `The query's cost, ${formatCount(cost)}, is over the limit of ${formatCount(COST.limit)}. ` +
          'Ask for fewer fields, or for smaller pages with `first`.',
      );
    }
  }
}
