-- Regola in Neovim 0.11 or later: add these lines to init.lua.
vim.filetype.add({ extension = { rules = "regola" } })
vim.lsp.config("regola", { cmd = { "regola", "lsp" }, filetypes = { "regola" } })
vim.lsp.enable("regola")
