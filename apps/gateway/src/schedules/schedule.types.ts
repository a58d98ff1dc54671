import { Field, Float, InputType, ObjectType } from '@nestjs/graphql';

@InputType({ isAbstract: true })
@ObjectType({ isAbstract: true })
abstract class ScheduleFields {
  @Field({ description: 'Five fields, such as `0 6 * * 1-5`, or six with seconds first.' })
  cron!: string;

  @Field(() => Float, { nullable: true, description: 'The budget of each run.' })
  budgetUsd?: number | null;
}

@InputType({ description: 'When to run an evaluation.' })
export class ScheduleInput extends ScheduleFields {
  @Field({ defaultValue: 'UTC', description: 'An IANA name, such as `Europe/Paris`.' })
  timeZone!: string;
}

@ObjectType('Schedule', {
  description:
    'One run for each due time, none while an earlier one is queued or running, and one catch-up after downtime.',
})
export class ScheduleType extends ScheduleFields {
  @Field({ description: 'The time zone that `cron` is read in.' })
  timeZone!: string;

  @Field(() => Date, { nullable: true, description: 'The next due time.' })
  nextRunAt!: Date | null;

  @Field(() => String, { nullable: true, description: 'Why the last due time started no run.' })
  lastProblem!: string | null;
}
