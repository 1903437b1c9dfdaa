-- An editing session. Neovim turns the server's positions into bytes, so they are checked against its own counting.
vim.cmd('filetype on')

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), 'timed out waiting for ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get()))
end

local function open(name)
  vim.cmd.edit(name)
  wait_for('the server', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
  return vim.api.nvim_get_current_buf()
end

local function lines() return vim.api.nvim_buf_get_lines(0, 0, -1, true) end
local function write(text) vim.api.nvim_buf_set_lines(0, 0, -1, true, vim.split(text, '\n')) end
local function same(actual, expected) assert(vim.deep_equal(actual, expected), vim.inspect(actual)) end

local function move_to(word)
  vim.api.nvim_win_set_cursor(0, { 1, lines()[1]:find(word, 1, true) - 1 })
end

local function expect(buffer, expected)
  wait_for(vim.inspect(expected), function()
    return vim.deep_equal(expected, vim.tbl_map(function(found)
      local text = vim.fn.getbufoneline(buffer, found.lnum + 1):sub(found.col + 1, found.end_col)
      return found.code .. ' ' .. text
    end, vim.diagnostic.get(buffer)))
  end)
end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  local _, answer = next(vim.lsp.buf_request_sync(0, method, params, 30000))
  assert(not answer.err, vim.inspect(answer.err))
  return answer.result
end

local function act(title)
  local before = lines()
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, title) end })
  wait_for(title, function() return not vim.deep_equal(lines(), before) end)
end

-- Diagnostics and a fix, in a file that was never saved.
local report = open('报表 1.hql')
write("SELECT '船名🚢', nmae FROM ships;")
expect(report, { 'unknown-column nmae' })
move_to('nmae')
act('Fix unknown-column')
same(lines(), { "SELECT '船名🚢', name FROM ships;" })
expect(report, {})

-- Hover and go to definition.
move_to('name')
local hover = ask('textDocument/hover').contents.value
assert(hover:find('name STRING') and hover:find('as painted on the bow'), hover)
vim.lsp.buf.definition()
wait_for('the jump', function() return vim.fn.expand('%:t') == 'ships.hql' end)
same(vim.fn.expand('<cword>'), 'name')

-- An unsaved change to DDL reaches the other file, and closing without saving takes it back.
open('ddl/ships.hql')
write('CREATE TABLE ships (id BIGINT, title STRING);')
expect(report, { 'unknown-column name' })
vim.cmd('bdelete!')
expect(report, {})

-- A suppression, then a change to lint.toml that the editor does not report.
vim.api.nvim_set_current_buf(report)
write('SELECT hull FROM ships;\nSELECT mast FROM ships;')
expect(report, { 'unknown-column hull', 'unknown-column mast' })
move_to('hull')
act('Suppress unknown-column')
expect(report, { 'unknown-column mast' })
vim.fn.writefile({ '[rules]', 'unknown-column = "off"' }, 'lint.toml')
expect(report, {})
vim.fn.delete('lint.toml')
expect(report, { 'unknown-column mast' })

-- Completion in half-typed SQL.
local function completions(text)
  write(text)
  move_to(' --')
  return vim.tbl_map(function(item) return item.label end, ask('textDocument/completion'))
end
same(completions("SELECT '🚢' FROM sh --"), { 'ships' })
same(completions("SELECT '🚢' FROM ships s WHERE (s. --"), { 'id', 'name', 'tons' })

-- SQL in a shell script.
local job = open('job.sh')
write('hive -e "SELECT \\"船🚢\\", hull FROM ships"')
expect(job, { 'unknown-column hull' })
move_to('hull')
act('Suppress unknown-column')
same(lines()[1], '# hivelint: ignore unknown-column')
expect(job, {})

print('every step passed')
