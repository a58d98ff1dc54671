import { type CustomDecorator, SetMetadata } from '@nestjs/common';
import type { Role } from '#core/access/roles';

export const ACCESS = 'assay:access';

export type Access = Role | 'signed-url' | 'anyone';

/** Every query, mutation, subscription and route says who may call it. One that does not is refused. */
export const Requires = (access: Access): CustomDecorator => SetMetadata(ACCESS, access);
