// Starts `regola lsp` for rule files. All that the editor knows of their meaning comes from that server.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async () => {
  const command = vscode.workspace.getConfiguration("regola").get("path");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "regola" }));
  const synchronize = { fileEvents: vscode.workspace.createFileSystemWatcher("**/*.{rules,csv,tsv,json}") };
  client = new LanguageClient("regola", "Regola", { command, args: ["lsp"] }, { documentSelector, synchronize });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Could not run "${command} lsp". Install regola, or say where it is in the setting regola.path.`);
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
