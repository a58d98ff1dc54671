import { Injectable } from '@nestjs/common';
import type { Redis } from 'ioredis';
import { RedisConnections } from './redis.ts';

/** A share that is not renewed for this long goes back to the other runners. */
export const SLOT_LEASE_MS = 5000;

/**
 * Slots: splits the limit max-min fairly by what each runner wants, and grants none that another still holds.
 * Runners that search for the limit may differ on it, and the highest counts, or the lowest would get no slot.
 * A runner that holds slots but is not on record shows that Redis has lost its data; then nobody may grow for a
 * second, in which the rest report what they hold.
 *
 * Rates: a bucket that fills at 99% of the limit and holds a quarter of a second, so that no minute goes over.
 */
const SHARE = `
local runner, lease = ARGV[1], tonumber(ARGV[2])
local limit, want, held = tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if held > 0 and redis.call('HEXISTS', KEYS[1], runner) == 0 then redis.call('SET', KEYS[2], 1, 'PX', 1000) end

local own, taken, busy, wants, fields = limit, 0, 1, { want }, redis.call('HGETALL', KEYS[1])
for i = 1, #fields, 2 do
  local other = cjson.decode(fields[i + 1])
  if other.expires < now then redis.call('HDEL', KEYS[1], fields[i])
  elseif fields[i] ~= runner then
    limit, taken = math.max(limit, other.limit), taken + other.held
    if other.waiting then busy = busy + 1 end
    table.insert(wants, other.want)
  end
end
table.sort(wants)
local left, fair = limit, limit
for i, wanted in ipairs(wants) do
  fair = math.ceil(left / (#wants - i + 1))
  if wanted >= fair then break end
  left = left - wanted
end

local grant = math.max(0, math.min(want, fair, limit - taken))
if redis.call('EXISTS', KEYS[2]) == 1 then grant = math.min(grant, held) end
if want + held == 0 then redis.call('HDEL', KEYS[1], runner)
else
  local share = { limit = own, held = math.max(grant, held), want = want, waiting = ARGV[6] ~= '0', expires = now + lease }
  redis.call('HSET', KEYS[1], runner, cjson.encode(share))
end
redis.call('PEXPIRE', KEYS[1], lease)

local function draw(key, at)
  local rate, wanted, balance = ARGV[at] * 0.99 / 60000, tonumber(ARGV[at + 1]), tonumber(ARGV[at + 2])
  if rate == 0 then return 0 end
  local size, saved = 1 + rate * 250, redis.call('HMGET', key, 'level', 'at')
  local level = math.min(size, (saved[1] or size) + (now - (saved[2] or now)) * rate + math.max(0, balance))
  level = level + math.min(0, balance)
  local drawn = grant > 0 and math.max(0, math.min(wanted, math.floor(level))) or 0
  redis.call('HSET', key, 'level', level - drawn, 'at', now)
  redis.call('PEXPIRE', key, math.ceil((size - level + drawn) / rate) + 1000)
  return drawn
end
return { grant, draw(KEYS[3], 7), draw(KEYS[4], 10), busy }`;

export interface RateRequest {
  /** Null: there is no limit. */
  perMinute: number | null;
  want: number;
  /** What is left of the last grant, which goes back. Below zero, what was used beyond it. */
  balance: number;
}

export interface LimitsRequest {
  /** `held` is the most calls that this runner may have in flight until it hears the answer. */
  slots: { limit: number; want: number; held: number; waiting: number };
  requests: RateRequest;
  tokens: RateRequest;
}

/** `busyRunners` are this one and each other that has calls waiting. */
export type LimitsGrant = Record<keyof LimitsRequest | 'busyRunners', number>;

type Scripted = Redis & {
  shareLimits(...args: (string | number)[]): Promise<[number, number, number, number]>;
};

/** Shares a provider's limits among runners in leases, so that no call needs a trip to Redis. */
@Injectable()
export class SharedLimits {
  constructor(private readonly redis: RedisConnections) {
    redis.commands.defineCommand('shareLimits', { numberOfKeys: 4, lua: SHARE });
  }

  /** How many calls this runner may have in flight from now on, and the requests and tokens that it may use. */
  async share(provider: string, runnerId: string, request: LimitsRequest): Promise<LimitsGrant> {
    const keys = ['slots', 'recovering', 'requests', 'tokens'].map(
      (part) => `${this.redis.prefix}:limits:{${provider}}:${part}`,
    );
    const { limit, want, held, waiting } = request.slots;
    const rates = [request.requests, request.tokens].flatMap((rate) => [
      rate.perMinute ?? 0,
      rate.want,
      rate.balance,
    ]);
    const [slots, requests, tokens, busyRunners] = await (this.redis.commands as Scripted).shareLimits(
      ...keys,
      runnerId,
      SLOT_LEASE_MS,
      limit,
      want,
      held,
      waiting,
      ...rates,
    );
    return { slots, requests, tokens, busyRunners };
  }
}
