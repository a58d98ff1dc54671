import type { Principal } from '#core/access/roles';
import { AssayError } from '#core/errors';

/** Who is calling, and on what credential. */
export interface Caller extends Principal {
  credential: 'admin-key' | 'api-key' | 'token';
  expiresAt: Date | null;
}

export const unauthenticated = (message: string): AssayError => new AssayError('UNAUTHENTICATED', message);

export const isPast = (time: Date | null): boolean => time !== null && time.getTime() <= Date.now();
