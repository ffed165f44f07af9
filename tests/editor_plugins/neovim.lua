-- Drives mote lsp through Neovim's own client, with the .nvim.lua that mote new wrote. See neovim.test.js.
vim.cmd("filetype on")
dofile(".nvim.lua")

local function wait_for(what, condition)
  assert(vim.wait(20000, condition, 20), "gave up waiting for " .. what)
end
local function find(text)
  assert(vim.fn.search(text, "cw") > 0, "there is no " .. text)
end
local function ask(method)
  local answers = vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, "utf-16"), 20000)
  return select(2, next(answers)).result
end
local seen = {}

vim.cmd.edit("bee.cart")
wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
find("^function _draw")
local line = vim.fn.line(".") + 1
vim.fn.append(line - 1, '  ?"🐱⬅️", scroe + 1')
wait_for("a finding", function() return #vim.diagnostic.get(0) == 1 end)
local finding = vim.diagnostic.get(0)[1]
seen.marked = vim.fn.getline(line):sub(finding.col + 1, finding.end_col)
seen.finding = finding.message

vim.fn.setline(line, '  spr("" ')
vim.fn.cursor(line, 8)
seen.sprites = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion"))
local help = ask("textDocument/signatureHelp")
seen.signature = help.signatures[help.activeSignature + 1].label

vim.fn.setline(line, '  ?"🐱⬅️", score')
vim.fn.cursor(line, #vim.fn.getline(line))
vim.lsp.buf.hover()
wait_for("a hover", function() return #vim.api.nvim_list_wins() == 2 end)
seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.api.nvim_list_wins()[2]), 0, -1, false)

vim.lsp.buf.rename("points")
wait_for("the renaming", function() return vim.fn.getline(line):find("points") end)
seen.renamed = vim.fn.getline(line)
vim.cmd("silent wall")

vim.cmd.edit("bee.test.lua")
wait_for("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
find([[game\.\zspoints]])
vim.lsp.buf.definition()
wait_for("the jump", function() return vim.fn.expand("%:t") == "bee.cart" end)
seen.definition = vim.trim(vim.fn.getline("."))

io.stdout:write(vim.json.encode(seen))
