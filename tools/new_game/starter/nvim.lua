-- Neovim 0.11 or later reads this file if 'exrc' is on, once you have said that you trust it.
-- globals: vim
vim.filetype.add({ extension = { cart = "lua", p8 = "lua" } })
vim.lsp.config("mote", { cmd = { "mote", "lsp" }, filetypes = { "lua" }, root_markers = { ".nvim.lua", ".git" } })
vim.lsp.enable("mote")
