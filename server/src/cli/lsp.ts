import { Command, Option } from 'commander';

export const lspCommand = new Command('lsp')
  .description('Run the language server.')
  .option('--stdio', 'speak LSP on standard input and output, which is the only transport')
  .addOption(new Option('--clientProcessId <pid>', 'exit when this process does').hideHelp())
  .action(async () => {
    // Loaded here so that the other commands do not pay for it.
    const { startServer } = await import('../lsp/server');
    startServer();
  });
