-- Records the node ARGV[1] for ARGV[2] milliseconds, and returns the number of nodes and the time in seconds.
-- ZADD comes first, because a Redis that is out of memory refuses only a script's first write.
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
redis.call('ZADD', KEYS[1], now, ARGV[1])
redis.call('PEXPIREAT', KEYS[1], now + ARGV[2])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - ARGV[2])
return struct.pack('<dd', redis.call('ZCARD', KEYS[1]), tonumber(clock[1]))
