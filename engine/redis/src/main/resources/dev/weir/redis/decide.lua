-- Runs a batch of operations. This is the twin of dev.weir.algorithm, and Batch.java speaks its protocol.
--
-- Redis doesn't undo a script that fails, so states are changed in memory and written at the end, once each.
-- Times are microseconds. They are exact in a double, but not in a string, so numbers only travel packed.

local spread = unpack
local call, pack, unpack = redis.call, struct.pack, struct.unpack
local floor, ceil, format = math.floor, math.ceil, string.format

-- Cheaper than a call into C.
local function max(a, b) return a > b and a or b end
local function min(a, b) return a < b and a or b end

local clock = call('TIME')
local now = clock[1] * 1000000 + clock[2]

-- Each kind of meter has these functions of its quota q and a state s:
--   load(s, bytes)               from the start of the value, which is empty for a new key
--   read(q, s, cost)             returns retryIn, delay, remaining, resetIn, stamp
--   charge(q, s, cost, stamp)    returns resetIn, and the permits taken if that isn't the cost
--   refund(q, s, cost, stamp)
--   save(q, s)
-- Lua makes functions anew in every call, so only the meters that this batch uses get theirs.
local meters, quotas, at, readWhole = {false, false, false, false, false}, {}, 1, #KEYS <= 1000
while at <= #ARGV[1] do
  local meter, queues, permits, window, burst, option, firstEnd, secondEnd
  meter, queues, permits, window, burst, option, firstEnd, secondEnd, at = unpack('<BBdddddd', ARGV[1], at)
  meters[meter] = meters[meter] or {load = false, read = false, charge = false, refund = false, save = false}
  quotas[#quotas + 1] = {
    meter = meters[meter], queues = queues == 1, permits = permits, window = window, burst = burst,
    option = option, firstEnd = firstEnd, secondEnd = secondEnd,
  }
  readWhole = readWhole and not (meters[meter] == meters[3] and option == 1)
end
local bucket, fixed, log, ban, roster = spread(meters)

-- How much of a value is read at first, where it may be a long log.
local HEAD = 1024

-- Redis would format a number as a double, which is slow.
local function deadline(expiry)
  return format('%d', (expiry > now and expiry or now) / 1000 + 2)
end

local function loadPair(s, bytes)
  if bytes ~= '' then
    s.unsettled, s.time, s.level = unpack('<ddd', bytes)
  end
end

local function savePair(s, expiry)
  call('SET', s.key, pack('<ddd', s.unsettled, s.time, s.level), 'PXAT', deadline(expiry))
end

-- Bucket: the time of the last charge, and the level then. The option is the lowest rate of the counter's tiers.
if bucket then
  local LONGEST_WAIT = 100 * 365 * 86400 * 1000000

  local function levelAt(q, s, time)
    local level = s.level - (time - s.time) * q.permits
    return level > 0 and level or 0
  end

  local function timeToDrain(q, level, rate)
    local time = ceil(level / rate)
    return (time < LONGEST_WAIT and time or LONGEST_WAIT) + (q.window * q.burst > 2 ^ 52 and 2 or 0)
  end

  bucket.load = loadPair

  function bucket.read(q, s, cost)
    local stamp = max(now, s.time)
    local level, capacity = levelAt(q, s, stamp), q.window * q.burst
    local excess = level + cost * q.window - capacity
    local retryIn = excess > 0 and stamp - now + timeToDrain(q, excess, q.permits) or 0
    local resetIn = level > 0 and stamp - now + timeToDrain(q, level, q.permits) or 0
    return retryIn, q.queues and resetIn or 0, max(0, floor((capacity - level) / q.window)), resetIn, stamp
  end

  function bucket.charge(q, s, cost, stamp)
    s.time, s.level = stamp, levelAt(q, s, stamp) + cost * q.window
    return stamp - now + timeToDrain(q, s.level, q.permits)
  end

  function bucket.refund(q, s, cost, stamp)
    if s.time >= stamp then
      s.level = max(0, s.level - max(0, cost * q.window - (s.time - stamp) * q.permits))
    end
  end

  function bucket.save(q, s)
    savePair(s, s.time + timeToDrain(q, s.level, q.option))
  end
end

-- Fixed window: its end, and the count. Lua has no time zones, so for days and months the node sends the ends of the
-- two windows that follow the time in the option.
if fixed then
  local function windowEnd(q)
    if q.option == 0 then
      return now - now % q.window + q.window
    elseif now < q.option or now >= q.secondEnd then
      error('the clock of Redis has jumped, or differs between its servers by many hours')
    end
    return now < q.firstEnd and q.firstEnd or q.secondEnd
  end

  fixed.load = loadPair

  function fixed.read(q, s, cost)
    local ends, used = s.time, s.level
    if now >= ends then
      ends, used = windowEnd(q), 0
    end
    local left = q.permits - used
    return cost > left and ends - now or 0, 0, max(0, left), used > 0 and ends - now or 0, ends
  end

  function fixed.charge(_, s, cost, stamp)
    s.time, s.level = stamp, (s.time == stamp and s.level or 0) + cost
    return stamp - now
  end

  function fixed.refund(_, s, cost, stamp)
    if s.time == stamp then
      s.level = max(0, s.level - cost)
    end
  end

  function fixed.save(_, s)
    savePair(s, s.time)
  end
end

-- Hit log: entries of (time, running total) from index first up to stop, and the total before the first. They are
-- fetched one by one as a search needs them, and those from index changed on are written. The option is 1 for an exact log.
if log then
  local HEADER, ENTRY, SLICES = 32, 16, 20
  local TIME, TOTAL = 0, 1

  local function sliceOf(q)
    return (q.option == 1 or q.permits <= SLICES) and 1 or q.window / SLICES
  end

  local function stored(s, from, to)
    local start, stop = HEADER + from * ENTRY, HEADER + to * ENTRY
    if from >= to then
      return ''
    end
    return stop <= #s.head and s.head:sub(start + 1, stop) or call('GETRANGE', s.key, start, stop - 1)
  end

  local function word(s, i, field)
    local words, at = s.words, 2 * i + 1
    if not words[at] then
      words[at + TIME], words[at + TOTAL] = unpack('<dd', stored(s, i, i + 1))
    end
    return words[at + field]
  end

  local function put(s, i, time, total)
    s.words[2 * i + 1 + TIME], s.words[2 * i + 1 + TOTAL] = time, total
    s.changed = min(s.changed, i)
  end

  local function totalBefore(s, i)
    return i == s.first and s.base or word(s, i - 1, TOTAL)
  end

  -- The answer is mostly near the start, so the search widens from there before it halves.
  local function firstAbove(s, from, field, value)
    local low, high, step = from, from, 1
    while high < s.stop and word(s, high, field) <= value do
      low, high, step = high + 1, min(high + step, s.stop), step * 2
    end
    while low < high do
      local middle = floor((low + high) / 2)
      if word(s, middle, field) > value then
        high = middle
      else
        low = middle + 1
      end
    end
    return low
  end

  function log.load(s, bytes)
    if bytes == '' then
      s.first, s.stop, s.base = 0, 0, 0
    else
      s.unsettled, s.first, s.stop, s.base = unpack('<dddd', bytes)
    end
    s.head, s.words, s.changed = bytes, {}, s.stop
  end

  function log.read(q, s, cost)
    local newest = s.first < s.stop and word(s, s.stop - 1, TIME) or 0
    local stamp = max(now, newest)
    if newest <= stamp - q.window then
      return 0, 0, q.permits, 0, stamp
    end
    local live = firstAbove(s, s.first, TIME, stamp - q.window)
    local total = totalBefore(s, s.stop)
    local left = q.permits - (total - totalBefore(s, live))
    local retryIn = 0
    if cost > left then
      retryIn = word(s, firstAbove(s, live, TOTAL, total + cost - q.permits - 1), TIME) + q.window - now
    end
    return retryIn, 0, max(0, left), newest + q.window - now, stamp
  end

  function log.charge(q, s, cost, stamp)
    local total = totalBefore(s, s.stop)
    if s.first == s.stop or stamp - word(s, s.stop - 1, TIME) > stamp % sliceOf(q) then
      local live = firstAbove(s, s.first, TIME, stamp - q.window)
      s.first, s.base, s.stop = live, totalBefore(s, live), s.stop + 1
    end
    put(s, s.stop - 1, stamp, total + cost)
    if total > 2 ^ 52 then
      for i = s.first, s.stop - 1 do
        put(s, i, word(s, i, TIME), word(s, i, TOTAL) - s.base)
      end
      s.base = 0
    end
    return stamp + q.window - now
  end

  function log.refund(q, s, cost, stamp)
    local entry, slice = firstAbove(s, s.first, TIME, stamp - 1), sliceOf(q)
    if entry == s.stop or floor(word(s, entry, TIME) / slice) ~= floor(stamp / slice) then
      return
    end
    local hits = word(s, entry, TOTAL) - totalBefore(s, entry)
    local gone = cost >= hits and 1 or 0
    for i = entry, s.stop - 1 - gone do
      put(s, i, word(s, i + gone, TIME), word(s, i + gone, TOTAL) - min(cost, hits))
    end
    s.stop = s.stop - gone
  end

  function log.save(q, s)
    local count, changed = s.stop - s.first, max(s.first, min(s.changed, s.stop))
    local expiry = deadline(count > 0 and word(s, s.stop - 1, TIME) + q.window or 0)
    local tail = {}
    for i = changed, s.stop - 1 do
      tail[#tail + 1] = pack('<dd', word(s, i, TIME), word(s, i, TOTAL))
    end
    tail = table.concat(tail)
    -- A long log is only moved down once half of it has expired, which keeps the cost per hit constant.
    if HEADER + count * ENTRY <= HEAD or s.first >= count or s.head == '' then
      call('SET', s.key, pack('<dddd', s.unsettled, 0, count, s.base) .. stored(s, s.first, changed) .. tail, 'PXAT', expiry)
    else
      call('SETRANGE', s.key, 0, pack('<dddd', s.unsettled, s.first, s.stop, s.base))
      call('SETRANGE', s.key, HEADER + changed * ENTRY, tail)
      call('PEXPIREAT', s.key, expiry)
    end
  end
end

-- Ban: its end, and its length. The cost is the length of a first ban.
if ban then
  ban.load = loadPair

  function ban.read(_, s)
    local left = max(0, s.time - now)
    return left, 0, left > 0 and 0 or 1, left, now
  end

  function ban.charge(q, s, cost)
    s.level = max(cost, now < s.time + q.window and min(2 * s.level, q.window) or 0)
    s.time = now + s.level
    return s.level, 1
  end

  function ban.refund() end

  function ban.save(q, s)
    savePair(s, s.time + q.window)
  end
end

-- Roster: members of (id, time, charges), oldest first. They stay one string, which Redis searches and splices far
-- faster than Lua could a table. The cost is an id. The option is 1 if a member's charges add up.
if roster then
  local MEMBER = 24

  local function memberTime(s, at)
    return (unpack('<d', s.members, at + 8))
  end

  local function newestMember(s)
    return s.members == '' and 0 or memberTime(s, #s.members - MEMBER + 1)
  end

  local function firstLive(q, s, time)
    local at = 1
    while at <= #s.members and memberTime(s, at) <= time - q.window do
      at = at + MEMBER
    end
    return at
  end

  local function find(s, from, id)
    local bytes = pack('<d', id)
    local at = s.members:find(bytes, from, true)
    while at and at % MEMBER ~= 1 do
      at = s.members:find(bytes, at + 1, true)
    end
    return at
  end

  local function replace(s, at, member)
    s.members = s.members:sub(1, at - 1) .. member .. s.members:sub(at + MEMBER)
  end

  function roster.load(s, bytes)
    if bytes ~= '' then
      s.unsettled = unpack('<d', bytes)
    end
    s.members = #bytes ~= HEAD and bytes:sub(9) or call('GETRANGE', s.key, 8, -1)
  end

  function roster.read(q, s, id)
    local newest = newestMember(s)
    local stamp = max(now, newest)
    local live = firstLive(q, s, stamp)
    local left = q.permits - (#s.members + 1 - live) / MEMBER
    local retryIn = (left > 0 or find(s, live, id)) and 0 or memberTime(s, live - left * MEMBER) + q.window - now
    return retryIn, 0, max(0, left), live <= #s.members and newest + q.window - now or 0, stamp
  end

  function roster.charge(q, s, id, stamp)
    s.members = s.members:sub(firstLive(q, s, stamp))
    local at, charges = find(s, 1, id), 1
    if at then
      charges = q.option == 1 and unpack('<d', s.members, at + 16) + 1 or 1
      replace(s, at, '')
    end
    s.members = s.members .. pack('<ddd', id, stamp, charges)
    return stamp + q.window - now, at and 0 or 1
  end

  function roster.refund(q, s, id, stamp)
    local at = find(s, 1, id)
    if at and memberTime(s, at) < stamp + q.window then
      local time, charges = unpack('<dd', s.members, at + 8)
      replace(s, at, charges > 1 and pack('<ddd', id, time, charges - 1) or '')
    end
  end

  function roster.save(q, s)
    call('SET', s.key, pack('<d', s.unsettled) .. s.members, 'PXAT', deadline(newestMember(s) + q.window))
  end
end

-- The batch.

local CHARGE, PEEK, RESET = 1, 2, 4
local CHECK, FORCE = 2, 3
local ITEM, READING = '<I4I4ddB', '<dddddB'

-- The states by key, and a quota for each that has to be saved, or false for one to delete.
local keys, states, unsaved = KEYS, {}, {}
local values = readWhole and call('MGET', spread(KEYS))

-- Takes the state from Redis, unless it is given.
local function fetch(key, q, bytes)
  local s = {key = keys[key], unsettled = 0, time = 0, level = 0}
  q.meter.load(s, bytes or values and (values[key] or '') or call('GETRANGE', s.key, 0, HEAD - 1))
  states[key] = s
  return s
end

local batch, reply, replies = ARGV[2], {}, 0

-- Reads the item at a place in the batch and those after it in its operation, then charges on the way back if all fit.
-- Returns whether they did, and the place after the last.
local function decide(at, left, fits, patience, hold)
  local key, quota, cost, _, role, after = unpack(ITEM, batch, at)
  local q, index = quotas[quota], replies + 1
  local s = states[key] or fetch(key, q)
  local retryIn, delay, remaining, resetIn, stamp = q.meter.read(q, s, cost)
  local unsettled = now < s.unsettled and 1 or 0
  fits, replies = fits and (role == FORCE or (retryIn == 0 and delay <= patience)), index
  if left > 1 then
    fits, after = decide(after, left - 1, fits, patience, hold)
  end
  if fits and role ~= CHECK then
    local taken
    resetIn, taken = q.meter.charge(q, s, cost, stamp)
    remaining = max(0, remaining - (taken or cost))
    unsaved[key] = q
    if hold > 0 then
      s.unsettled = max(s.unsettled, now + hold)
    end
  end
  reply[index] = pack(READING, retryIn, delay, remaining, resetIn, stamp, unsettled)
  return fits, after
end

local function change(at, kind)
  local key, quota, cost, stamp, _, after = unpack(ITEM, batch, at)
  local q = quotas[quota]
  if kind == RESET then
    fetch(key, q, '')
    unsaved[key] = false
  else
    q.meter.refund(q, states[key] or fetch(key, q), cost, stamp)
    unsaved[key] = q
  end
  return after
end

at = 1
while at <= #batch do
  local kind, count, patience, hold, _
  kind, count, patience, hold, at = unpack('<BI4dd', batch, at)
  if kind == CHARGE or kind == PEEK then
    _, at = decide(at, count, kind == CHARGE, patience, hold)
  else
    for _ = 1, count do
      at = change(at, kind)
    end
  end
end

for key = 1, #KEYS do
  local q = unsaved[key]
  if q then
    q.meter.save(q, states[key])
  elseif q == false then
    call('DEL', KEYS[key])
  end
end

return table.concat(reply)
