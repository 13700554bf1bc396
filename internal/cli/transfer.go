package cli

func transferCommands() []*command {
	return []*command{
		{Syntax: importSyntax, run: runImport},
		{Syntax: exportSyntax, graceful: true, run: runExport}, // so that Ctrl-C leaves no part of a file
	}
}
