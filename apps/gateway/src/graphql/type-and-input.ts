import { InputType, ObjectType } from '@nestjs/graphql';

/** Declares a class both as a type and as the input of the same shape. */
export function TypeAndInput(name: string, description: string): ClassDecorator {
  return (target) => {
    ObjectType(name, { description })(target);
    InputType(`${name}Input`, { description })(target);
  };
}
