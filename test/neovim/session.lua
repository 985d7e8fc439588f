-- Reads a note by its keys, as a user would, and prints what was seen as JSON.
local seen = {}

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), 'Gave up waiting for ' .. what)
end

local function jump(keys)
  local from = vim.api.nvim_win_get_cursor(0)
  vim.cmd('normal ' .. keys)
  await(keys, function() return not vim.deep_equal(vim.api.nvim_win_get_cursor(0), from) end)
  return vim.api.nvim_win_get_cursor(0)
end

local function session()
  vim.cmd('edit summary.note')
  await('a diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
  seen.diagnostics = vim.tbl_map(function(found) return { found.lnum + 1, found.message } end, vim.diagnostic.get(0))

  vim.fn.search('gout')
  seen.next_mention = jump(']m')
  seen.definition = jump('gd')
  vim.fn.search('Clozapine')
  seen.next_instance = jump(']i')

  vim.cmd('normal K')
  await('the hover', function() return #vim.api.nvim_list_wins() > 1 end)
  local popup = vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2])
  seen.hover = table.concat(vim.api.nvim_buf_get_lines(popup, 0, -1, false), '\n')

  vim.cmd('%s/25 mg/300 mg/')
  await('the diagnostic to go', function() return #vim.diagnostic.get(0) == 0 end)
end

local ok, failure = pcall(session)
seen.failure = not ok and failure or nil
io.stdout:write(vim.json.encode(seen))
vim.cmd('qall!')
