-- KEYS: the stream, its command keys.
-- ARGV: the head's seq and hash, the hash of no commit, then a commit's hash, bytes and command
-- key for each entry (a key follows "="; none is empty), and last "first" or "again".
local log, commands = KEYS[1], KEYS[2]
local head, first, last = tonumber(ARGV[1]), 4, #ARGV - 1

local function seq_of(i) return head + 1 + (i - first) / 3 end
local function hash_at(seq)
  if seq == 0 then return ARGV[3] end
  local entry = redis.call('XRANGE', log, seq, seq)[1]
  return entry and entry[2][2]
end

-- After a lost reply, read back: our own commits are no duplicate and no conflict.
if ARGV[#ARGV] == 'again' then
  local landed = true
  for i = first, last, 3 do landed = landed and hash_at(seq_of(i)) == ARGV[i] end
  if landed then return {'stored', 0} end
end

for i = first, last, 3 do
  local seq = ARGV[i + 2] ~= '' and redis.call('HGET', commands, ARGV[i + 2]:sub(2))
  if seq then return {'duplicate', tonumber(seq)} end
end
if redis.call('XLEN', log) ~= head or hash_at(head) ~= ARGV[2] then return {'conflict', 0} end

-- Redis undoes nothing, so whatever could refuse a later write is asked before the first.
if not redis.acl_check_cmd('HSET', commands, '', '') then
  return redis.error_reply('NOPERM this user may not run HSET')
end
for i = first, last, 3 do
  redis.call('XADD', log, seq_of(i) .. '-0', 'hash', ARGV[i], 'stored', ARGV[i + 1])
  if ARGV[i + 2] ~= '' then redis.call('HSET', commands, ARGV[i + 2]:sub(2), seq_of(i)) end
end
redis.pcall('SPUBLISH', log, seq_of(last - 2))
return {'stored', 0}
