import { Field, ID, ObjectType } from '@nestjs/graphql';

@ObjectType({ description: 'An uploaded file.' })
export class Document {
  @Field(() => ID, { description: "The document's id." })
  id!: string;

  @Field({ description: 'The name that it was uploaded under.' })
  name!: string;

  @Field({ description: 'Taken from its bytes, not its name.' })
  mediaType!: string;

  @Field({ description: 'The hash of its bytes, in hex.' })
  sha256!: string;
}
