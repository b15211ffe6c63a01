-- Posts on a board and reads it. ARGV is the known version, the new one, and a name, text and life for each post.
-- Returns the version, and unless that is known, a name, text and life for each notice.
local versionKey, ends, texts = KEYS[1], KEYS[2], KEYS[3]
local call, pack = redis.call, struct.pack

local function time()
  local clock = call('TIME')
  return clock[1] * 1000 + math.floor(clock[2] / 1000)
end

local function post(now)
  -- First, because a Redis that is out of memory refuses only a script's first write.
  call('SET', versionKey, ARGV[2], 'PX', 60000)
  if call('ZCARD', ends) == 0 then
    call('DEL', texts) -- in case that Redis evicted the one without the other
  end
  for i = 3, #ARGV, 3 do
    call('ZADD', ends, now + ARGV[i + 2], ARGV[i])
    call('HSET', texts, ARGV[i], ARGV[i + 1])
  end
  for _, name in ipairs(call('ZRANGE', ends, '-inf', now, 'BYSCORE')) do
    call('HDEL', texts, name)
  end
  call('ZREMRANGEBYSCORE', ends, '-inf', now)
  local last = call('ZRANGE', ends, -1, -1, 'WITHSCORES')[2]
  for _, key in ipairs(KEYS) do
    if last then
      call('PEXPIREAT', key, string.format('%d', last))
    else
      call('DEL', key)
    end
  end
end

if #ARGV > 2 then
  post(time())
end

local version = call('MGET', versionKey)[1] or '0'
local reply = {pack('<I4', #version), version}
if version ~= ARGV[1] and version ~= '0' then
  local now = time()
  local live = call('ZRANGE', ends, now + 1, '+inf', 'BYSCORE', 'WITHSCORES')
  for i = 1, #live, 2 do
    local name, text = live[i], call('HGET', texts, live[i])
    if text then
      reply[#reply + 1] = pack('<I4', #name) .. name .. pack('<I4', #text) .. text .. pack('<d', live[i + 1] - now)
    end
  end
end
return table.concat(reply)
