-- The purge log: an epoch, the position of the first label, and the labels, each of 8 bytes. It appends ARGV[4], and
-- returns the same form from the position ARGV[2] on.
local log = KEYS[1]
local known, position, labels, keep = ARGV[1], tonumber(ARGV[2]), ARGV[4], tonumber(ARGV[5])
local life = ARGV[6]

local head = redis.call('GETRANGE', log, 0, 15)
local epoch, first, count = string.sub(head, 1, 8), 0, 0
if #head == 16 then
  first, count = struct.unpack('<d', head, 9), redis.call('STRLEN', log) / 8 - 2
end
if #head < 16 or (epoch == known and position > first + count) then
  epoch, first, count = ARGV[3], 0, 0
  redis.call('SET', log, epoch .. struct.pack('<d', 0), 'PX', life)
end
if #labels > 0 then
  count = redis.call('SETRANGE', log, 16 + 8 * count, labels) / 8 - 2
end
if count > 2 * keep then
  first = first + count - keep
  redis.call('SET', log, epoch .. struct.pack('<d', first) .. redis.call('GETRANGE', log, -8 * keep, -1), 'PX', life)
end
redis.call('PEXPIREAT', log, redis.call('TIME')[1] * 1000 + life)

local from = epoch == known and math.max(position, first) or first
return epoch .. struct.pack('<d', from) .. redis.call('GETRANGE', log, 16 + 8 * (from - first), -1)
