-- One bin of the response cache. KEYS[1] is a hash of values by id, each behind its time of expiry, with the bin's
-- size under 'size'. KEYS[2] orders the ids by their time of writing. KEYS[3] is the lease on the id ARGV[2].
local values, order, lease = KEYS[1], KEYS[2], KEYS[3]
local action, id = ARGV[1], ARGV[2]

if action == 'lease' then
  return redis.call('SET', lease, ARGV[3], 'NX', 'PX', ARGV[4]) and 'y' or ''
elseif action == 'release' then
  if redis.call('GET', lease) == ARGV[3] then redis.call('DEL', lease) end
  return ''
end

local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local function alive(stored)
  return stored and struct.unpack('<d', stored) > now
end

if action == 'get' then
  local stored = redis.call('HGET', values, id)
  return alive(stored) and string.sub(stored, 9) or ''
end

local value, life, capacity, overhead = ARGV[3], tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6])
-- A Redis that is out of memory refuses only a script's first write, so that must be of a kind that can add data.
redis.call('SETRANGE', lease, 0, '')
-- No command writes a hash or a sorted set with its TTL. If TTLs are denied, this fails before there is a key.
local ends = now + math.max(life, redis.call('PTTL', values))
redis.call('PEXPIREAT', values, ends)
if redis.call('HLEN', values) - 1 ~= redis.call('ZCARD', order) then
  -- Redis has evicted one of the two.
  redis.call('DEL', values, order)
end

local size = tonumber(redis.call('HGET', values, 'size') or 0)
local function drop(name)
  if redis.call('ZREM', order, name) == 1 then
    size = size - (redis.call('HSTRLEN', values, name) - 8 + overhead)
    redis.call('HDEL', values, name)
  end
end

drop(id)
size = size + #value + overhead
while true do
  local oldest = redis.call('ZRANGE', order, 0, 0)[1]
  if not oldest or (size <= capacity and alive(redis.call('HGET', values, oldest))) then break end
  drop(oldest)
end
redis.call('HSET', values, id, struct.pack('<d', now + life) .. value, 'size', size)
redis.call('PEXPIREAT', values, ends)
redis.call('ZADD', order, clock[1] * 1000000 + clock[2], id)
redis.call('PEXPIREAT', order, ends)
return ''
