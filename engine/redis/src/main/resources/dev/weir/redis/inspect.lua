-- Tries each command that the other scripts need, so that a missing permission shows at start.
-- Returns what INFO says, or nothing if this user may not ask.
local key = KEYS[1]
redis.call('TIME')
redis.call('DEL', key)
redis.call('PEXPIREAT', key, 1)
redis.call('GETRANGE', key, 0, 0)
redis.call('MGET', key)
redis.call('ZCARD', key)
redis.call('ZREMRANGEBYSCORE', key, 0, 0)
redis.call('ZADD', key, 'XX', 0, '')
redis.call('SET', key, '', 'XX')
redis.call('SETRANGE', key, 0, '')
redis.call('ZRANGE', key, 0, 0)
redis.call('HGET', key, '')
redis.call('HDEL', key, '')
redis.call('HSET', key, '', '')
redis.call('DEL', key)
local info = redis.pcall('INFO')
return type(info) == 'string' and info or ''
