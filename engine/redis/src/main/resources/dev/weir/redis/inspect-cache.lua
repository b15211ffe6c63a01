-- Tries the commands that the cache needs beyond those of inspect.lua. ARGV[1] is 'purges' or 'responses'.
local key = KEYS[1]
local commands = {{'STRLEN'}}
if ARGV[1] == 'responses' then
  commands = {{'STRLEN'}, {'GET'}, {'PTTL'}, {'HLEN'}, {'HSTRLEN', ''}, {'ZREM', ''}}
end

-- After this, a Redis that is out of memory lets the other writes pass.
redis.call('DEL', key)
for _, command in ipairs(commands) do
  local reply = redis.pcall(command[1], key, unpack(command, 2))
  if type(reply) == 'table' and reply.err then
    return redis.error_reply('ERR the cache needs +' .. command[1]:lower() .. ', but ' .. reply.err)
  end
end
return ''
