import { Injectable } from '@nestjs/common';
import { RedisConnections } from './redis.ts';

/** A share that is not renewed for this long goes back to the other runners. */
export const SLOT_LEASE_MS = 5000;

/**
 * Splits a limit max-min fairly by what each runner wants, and grants no slot that another still holds.
 * A runner that holds slots but is not on record shows that Redis has lost its data; then nobody may grow for a
 * second, in which the rest report what they hold.
 */
const SHARE = `
local runner, limit, want, held, lease = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if held > 0 and redis.call('HEXISTS', KEYS[1], runner) == 0 then redis.call('SET', KEYS[2], 1, 'PX', 1000) end

local free, wants, fields = limit, { want }, redis.call('HGETALL', KEYS[1])
for i = 1, #fields, 2 do
  local other = cjson.decode(fields[i + 1])
  if other.expires < now then redis.call('HDEL', KEYS[1], fields[i])
  elseif fields[i] ~= runner then free = free - other.held; table.insert(wants, other.want) end
end
table.sort(wants)
local left, fair = limit, limit
for i, wanted in ipairs(wants) do
  fair = math.ceil(left / (#wants - i + 1))
  if wanted >= fair then break end
  left = left - wanted
end

local grant = math.max(0, math.min(want, fair, free))
if redis.call('EXISTS', KEYS[2]) == 1 then grant = math.min(grant, held) end
if want + held == 0 then redis.call('HDEL', KEYS[1], runner)
else redis.call('HSET', KEYS[1], runner, cjson.encode({ held = math.max(grant, held), want = want, expires = now + lease })) end
redis.call('PEXPIRE', KEYS[1], lease)
return grant`;

export interface SlotRequest {
  runnerId: string;
  limit: number;
  want: number;
  /** The most calls that this runner may have in flight until it hears the answer. */
  held: number;
}

/** Shares a provider's concurrency among runners in leases, so that no call needs a trip to Redis. */
@Injectable()
export class SharedSlots {
  constructor(private readonly redis: RedisConnections) {}

  /** How many calls this runner may have in flight from now on. */
  async share(provider: string, { runnerId, limit, want, held }: SlotRequest): Promise<number> {
    const key = `${this.redis.prefix}:slots:{${provider}}`;
    const args = [runnerId, limit, want, held, SLOT_LEASE_MS];
    return (await this.redis.commands.eval(SHARE, 2, key, `${key}:recovering`, ...args)) as number;
  }
}
