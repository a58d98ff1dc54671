import { Field, Float, ObjectType } from '@nestjs/graphql';

@ObjectType({ isAbstract: true })
abstract class VerdictFields {
  @Field(() => Float, { nullable: true, description: 'From 0 to 1. Null where it gave no verdict.' })
  value!: number | null;

  @Field(() => Float, { nullable: true, description: "On the scorer's own scale." })
  raw!: number | null;

  @Field(() => String, { nullable: true, description: 'Its reasoning, or why it gave no verdict.' })
  reason!: string | null;

  @Field(() => String, { nullable: true, description: "A judge's last reply, where it held no verdict." })
  reply?: string;
}

@ObjectType({ description: "One judge's verdict, within a panel." })
class Vote extends VerdictFields {
  @Field({ description: "The judge's model." })
  model!: string;
}

@ObjectType({ description: 'Something that a scorer measured beside its score.' })
class Metric {
  @Field({ description: 'Such as `cer`, `wer`, `indicatorRecall` or `disagreement`.' })
  name!: string;

  @Field(() => Float, { description: 'A rate or a count.' })
  value!: number;
}

@ObjectType({ description: "One scorer's verdict on one answer." })
export class Score extends VerdictFields {
  @Field({ description: "The scorer's name." })
  scorer!: string;

  @Field(() => Boolean, { nullable: true, description: "Whether `value` reaches the scorer's pass mark." })
  passed!: boolean | null;

  @Field(() => [Metric], {
    description: 'What else the scorer measured.',
    middleware: [
      async (_context, next): Promise<Metric[]> =>
        Object.entries(((await next()) ?? {}) as Record<string, number>).map(([name, value]) => ({
          name,
          value,
        })),
    ],
  })
  metrics?: Record<string, number>;

  @Field(() => [Vote], { nullable: true, description: "Each member's verdict, where the judge is a panel." })
  votes?: Vote[];
}
