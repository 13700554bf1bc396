package cli

func transferCommands() []*command {
	return []*command{
		{Syntax: importSyntax, run: runImport},
		{Syntax: exportSyntax, run: runExport},
	}
}
